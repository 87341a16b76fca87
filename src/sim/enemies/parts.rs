//! The list of components. One that is named here is saved and loaded, and a behaviour is also given at birth.

use super::{Body, Contact, Fighter, Passing, Roamer};
use crate::zone::{Burst, Charge, KeepAway, Role, Split, Volley};
use hecs::{EntityBuilder, EntityRef};
use serde::{Deserialize, Serialize};

macro_rules! parts {
    (
        state { $($state:ident: $State:ty,)* }
        attacks { $($attack:ident: $Attack:ty,)* }
        behaviours { $($behaviour:ident: $Behaviour:ty,)* }
    ) => {
        parts!(@all $($state: $State,)* $($attack: $Attack,)* $($behaviour: $Behaviour,)*);

        impl Enemy {
            /// Each from the role's key of the same name.
            pub(super) fn with_behaviours_of(self, role: &Role) -> Self {
                Self { $($attack: role.$attack.clone(),)* $($behaviour: role.$behaviour.clone(),)* ..self }
            }

            pub(super) fn has_attacks(&self) -> bool {
                $(self.$attack.is_some())||*
            }
        }
    };
    (@all $($part:ident: $Part:ty,)*) => {
        /// One enemy with all its parts, as it is saved.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub struct Enemy {
            pub body: Body,
            $(#[serde(default, skip_serializing_if = "Option::is_none")] pub $part: Option<$Part>,)*
        }

        impl Enemy {
            pub(super) fn bare(body: Body) -> Self {
                Self { body, $($part: None,)* }
            }

            pub(super) fn of(entity: EntityRef) -> Option<Self> {
                let body = (*entity.get::<&Body>()?).clone();
                Some(Self { body, $($part: entity.get::<&$Part>().map(|part| (*part).clone()),)* })
            }

            pub(super) fn into_builder(self) -> EntityBuilder {
                let mut builder = EntityBuilder::new();
                builder.add(self.body);
                $(if let Some(part) = self.$part {
                    builder.add(part);
                })*
                builder
            }
        }
    };
}

parts! {
    state {
        roamer: Roamer,
        contact: Contact,
        fighter: Fighter,
        passing: Passing,
    }
    attacks {
        charge: Charge,
        volley: Volley,
        burst: Burst,
    }
    behaviours {
        keep_away: KeepAway,
        split: Split,
    }
}
