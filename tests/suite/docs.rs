//! The docs' Lua examples run, and their links lead somewhere.
//!
//! A block whose first line is a comment naming a file, such as `-- comet.lua`, is that file of a mod which holds
//! the page's other files too. Any other block is the body of a test, with `t` and `fleets` in scope.

use std::fs;
use std::path::PathBuf;

use crate::support::{Scratch, project};

fn pages() -> Vec<PathBuf> {
    let pages = project().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    pages
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([project().join("README.md")])
        .collect()
}

#[test]
fn every_lua_example_runs() {
    let mut blocks = 0;
    for page in pages() {
        let (text, name) = (fs::read_to_string(&page).unwrap(), page.file_stem().unwrap().to_str().unwrap());
        let game = if ["caverns", "clock", "invaders", "swarm"].contains(&name) { name } else { "asteroids" };
        let scratch = Scratch::empty();
        if name == "maps" {
            scratch.copy_maps("mod");
        }
        let run = |command: &str| {
            let outcome = scratch.flyers(&format!("{command} {game} --mod mod"));
            assert_eq!(outcome.status, 0, "{name}: {}\n{}", outcome.out, outcome.err);
        };
        let examples: Vec<&str> =
            text.split("```lua\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
        for (index, code) in examples.iter().enumerate() {
            let first = code.lines().next().unwrap();
            match first.strip_prefix("-- ").filter(|file| file.ends_with(".lua") && !file.contains(' ')) {
                Some(file) => {
                    // A page may grow a file in stages, and each stage must work.
                    if scratch.path(&format!("mod/{file}")).exists() {
                        run("check --strict --frames 20");
                    }
                    scratch.write(&format!("mod/{file}"), code);
                }
                None => {
                    let test = format!("test('example', function(t) local fleets = t.fleets\n{code}\nend)");
                    scratch.write(&format!("mod/tests/example_{index}.lua"), test);
                }
            }
        }
        if !examples.is_empty() {
            scratch.write("mod/tests/loads.lua", "test('the page loads', function(t) t:step() end)");
            run("check --strict --frames 20");
            run("test");
        }
        blocks += examples.len();
    }
    assert!(blocks > 15, "only {blocks} examples were found");
}

#[test]
fn every_link_leads_to_a_file_and_the_readme_lists_every_page() {
    let readme = fs::read_to_string(project().join("README.md")).unwrap();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split("```").step_by(2).collect();
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let leads = link.starts_with("https://") || page.parent().unwrap().join(link).exists();
            assert!(leads, "{} links to {link}", page.display());
        }
        let name = page.file_name().unwrap().to_str().unwrap();
        assert!(name == "README.md" || readme.contains(&format!("(docs/{name})")), "the README lacks {name}");
    }
}
