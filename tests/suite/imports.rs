//! No two files import each other, and in `src/app` not through others either.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Each file's code without its comments and tests, by its module's path from `app`.
fn read(folder: &Path, module: &[String], files: &mut BTreeMap<Vec<String>, String>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_string_lossy().into_owned();
        let inner = if stem == "mod" { module.to_vec() } else { [module, &[stem]].concat() };
        if path.is_dir() {
            read(&path, &inner, files);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
            files.insert(
                inner,
                lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"),
            );
        }
    }
}

/// The first names of a path, or of each path in braces.
fn first_names(path: &str) -> Vec<String> {
    let list = path.strip_prefix('{').map_or(path.split([',', ';']).next(), |list| list.split('}').next());
    let name = |one: &str| one.trim().chars().take_while(|letter| letter.is_alphanumeric() || *letter == '_').collect();
    list.unwrap().split(',').map(name).collect()
}

#[test]
fn imports_in_app_point_one_way() {
    let mut files = BTreeMap::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/app"), &[], &mut files);
    let mut imports: BTreeMap<&Vec<String>, BTreeSet<Vec<String>>> = BTreeMap::new();
    for (module, code) in &files {
        // A folder's `mod.rs` stands for all that is in it.
        let mut used: BTreeSet<_> =
            files.keys().filter(|other| other.len() > module.len() && other.starts_with(module)).cloned().collect();
        for (start, base) in [("super::", &module[..module.len().saturating_sub(1)]), ("crate::app::", &[])] {
            // An indented `use super` is in a module inside the file.
            let code = code.replace("    use super::", "");
            for name in code.split(start).skip(1).flat_map(first_names).filter(|name| !name.is_empty()) {
                let file = [base, &[name]].concat();
                used.insert(if files.contains_key(&file) { file } else { base.to_vec() });
            }
        }
        imports.insert(module, used);
    }
    assert!(imports.len() > 50 && imports[&vec!["window".to_string()]].contains(&vec!["shell".to_string()]));
    // Files that import none of the rest are taken away, until only circles are left.
    while let Some(&leaf) =
        imports.keys().find(|module| imports[*module].iter().all(|used| !imports.contains_key(used)))
    {
        imports.remove(leaf);
    }
    assert!(imports.is_empty(), "there is a circle among {:?}", imports.keys());
}

/// By the types that each names in its `use` lines, since most come through a folder's `mod.rs`.
#[test]
fn no_two_files_import_each_other() {
    let mut files = BTreeMap::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut files);
    fn words(text: &str) -> impl Iterator<Item = &str> {
        text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
    }
    let (mut homes, mut imported) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::new());
    for (module, code) in &files {
        let public = code.lines().filter(|line| line.starts_with("pub"));
        let types = public.filter_map(|line| {
            [" struct ", " enum ", " trait ", " type "].iter().find_map(|kind| line.split_once(kind))
        });
        types.filter_map(|(_, rest)| words(rest).next()).for_each(|name| homes.entry(name).or_default().push(module));
        let lists = ["\nuse super::", "\nuse crate::"].into_iter().flat_map(|start| code.split(start).skip(1));
        imported.insert(module, Vec::from_iter(lists.flat_map(|list| words(list.split(';').next().unwrap()))));
    }
    let only_home = |name: &&str| homes.get(name).filter(|homes| homes.len() == 1).map(|homes| homes[0]);
    let pairs =
        imported.iter().flat_map(|(&user, names)| names.iter().filter_map(only_home).map(move |home| (user, home)));
    let pairs = BTreeSet::from_iter(pairs);
    let mutual = Vec::from_iter(pairs.iter().filter(|&&(user, home)| user < home && pairs.contains(&(home, user))));
    assert!(pairs.len() > 1000 && mutual.is_empty(), "of {}: {mutual:?}", pairs.len());
}
