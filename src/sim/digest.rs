//! A digest of the values that affect play, in order. It takes no field's name, so renaming one fails no recording.

use serde::ser::{self, Serialize, Serializer};
use std::fmt::Error;

const LEFT_OUT: &str = "left out of the digest";

/// For `serialize_with`: saves a field that is only a cache, or only drawn, and keeps it out of the digest.
pub(super) fn left_out<S: Serializer>(value: &impl Serialize, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_newtype_struct(LEFT_OUT, value)
}

/// It is the same natively and in the browser.
pub fn digest(value: &impl Serialize) -> u64 {
    let mut values = Values(Vec::with_capacity(1 << 15));
    value.serialize(&mut values).expect("no value is refused");
    xxhash_rust::xxh3::xxh3_64(&values.0)
}

struct Values(Vec<u8>);

macro_rules! numbers {
    ($($method:ident: $number:ty),*) => {$(
        fn $method(self, number: $number) -> Result<(), Error> {
            self.0.extend(number.to_le_bytes());
            Ok(())
        }
    )*};
}

impl Serializer for &mut Values {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    numbers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    numbers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);

    fn serialize_f32(self, number: f32) -> Result<(), Error> {
        // Adding zero turns -0 into 0. Platforms disagree on which of the two `min` and `max` give.
        self.serialize_u32((number + 0.0).to_bits())
    }

    fn serialize_f64(self, number: f64) -> Result<(), Error> {
        self.serialize_u64((number + 0.0).to_bits())
    }

    fn serialize_bool(self, is_true: bool) -> Result<(), Error> {
        self.serialize_u8(is_true.into())
    }

    fn serialize_char(self, letter: char) -> Result<(), Error> {
        self.serialize_u32(letter.into())
    }

    fn serialize_str(self, text: &str) -> Result<(), Error> {
        self.serialize_bytes(text.as_bytes())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<(), Error> {
        self.serialize_seq(Some(bytes.len()))?.0.extend(bytes);
        Ok(())
    }

    fn serialize_none(self) -> Result<(), Error> {
        self.serialize_bool(false)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        self.serialize_bool(true)?;
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<(), Error> {
        Ok(())
    }

    fn serialize_unit_struct(self, _: &str) -> Result<(), Error> {
        Ok(())
    }

    fn serialize_unit_variant(self, _: &str, variant: u32, _: &str) -> Result<(), Error> {
        self.serialize_u32(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &str, value: &T) -> Result<(), Error> {
        if name == LEFT_OUT { Ok(()) } else { value.serialize(self) }
    }

    fn serialize_newtype_variant<T>(self, _: &str, variant: u32, _: &str, value: &T) -> Result<(), Error>
    where
        T: Serialize + ?Sized,
    {
        self.serialize_u32(variant)?;
        value.serialize(self)
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Self, Error> {
        self.serialize_u32(length.unwrap_or(0) as u32).map(|()| self)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_tuple_variant(self, _: &str, variant: u32, _: &str, _: usize) -> Result<Self, Error> {
        self.serialize_u32(variant).map(|()| self)
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Self, Error> {
        self.serialize_seq(length)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_struct_variant(self, _: &str, variant: u32, _: &str, _: usize) -> Result<Self, Error> {
        self.serialize_u32(variant).map(|()| self)
    }
}

/// Every kind of group is only its members, one after another.
macro_rules! groups {
    ($($group:ident: $($method:ident($($name:ty)?)),+;)*) => {$(
        impl ser::$group for &mut Values {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? value: &T) -> Result<(), Error> {
                value.serialize(&mut **self)
            })+

            fn end(self) -> Result<(), Error> {
                Ok(())
            }
        }
    )*};
}

groups! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key(), serialize_value();
    SerializeStruct: serialize_field(&str);
    SerializeStructVariant: serialize_field(&str);
}
