//! Expands the names and ranges in `forms/*.ptxdef`, and indexes the result by opcode.
//!
//! The library then parses only the blocks that a run asks for, and nothing at start-up.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, process};

/// A line that starts in the first column, with the indented lines under it.
struct Block {
    heading: Line,
    body: Vec<Line>,
}

struct Line {
    place: String,
    text: String,
}

fn main() {
    println!("cargo::rerun-if-changed=forms");
    if let Err(error) = generate() {
        eprintln!("{error}");
        process::exit(1);
    }
}

fn generate() -> Result<(), String> {
    let blocks = read_blocks(Path::new("forms"))?;
    let mut names = HashMap::new();
    let mut rule_sets = HashMap::new();
    for block in &blocks {
        let Line { place, text } = &block.heading;
        let repeated = match text.split_once(' ') {
            Some(("let", rest)) => {
                let (name, value) = (rest.split_once(" = "))
                    .ok_or_else(|| format!("{place}: expected `let NAME = TEXT`"))?;
                names.insert(name, value).is_some()
            }
            Some(("rules", name)) => rule_sets.insert(name, &block.body).is_some(),
            Some(("opcode" | "register", _)) => false,
            _ => return Err(format!("{place}: expected let, rules, opcode or register")),
        };
        if repeated {
            return Err(format!("{place}: this name is already taken"));
        }
    }

    let mut tables = String::new();
    let mut index = BTreeMap::new();
    for block in &blocks {
        let Some(("opcode" | "register", _)) = block.heading.text.split_once(' ') else {
            continue;
        };
        let heading = expand(&block.heading, &names)?;
        let (opcodes, requirement) = heading.split_once("=>").unwrap_or((&heading, ""));
        let start = tables.len();
        writeln!(tables, "{}", requirement.trim()).unwrap();
        for line in &block.body {
            let Some(sets) = line.text.strip_prefix("use ") else {
                writeln!(tables, "{}", expand(line, &names)?).unwrap();
                continue;
            };
            for set in sets.split_whitespace() {
                let rules = (rule_sets.get(set))
                    .ok_or_else(|| format!("{}: no rules are named `{set}`", line.place))?;
                for rule in *rules {
                    writeln!(tables, "{}", expand(rule, &names)?).unwrap();
                }
            }
        }
        for name in opcodes
            .split([' ', '|'])
            .filter(|name| !name.is_empty())
            .skip(1)
        {
            if index
                .insert(name.to_owned(), (start, tables.len()))
                .is_some()
            {
                return Err(format!(
                    "{}: `{name}` is defined twice",
                    block.heading.place
                ));
            }
        }
    }

    let mut rows = String::from("[\n");
    for (name, (start, end)) in index {
        let name_start = tables.len();
        writeln!(tables, "{name}").unwrap();
        let name_end = name_start + name.len();
        writeln!(rows, "[{name_start}, {name_end}, {start}, {end}],").unwrap();
    }
    rows.push(']');
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    fs::write(out.join("tables.txt"), tables)
        .and_then(|()| fs::write(out.join("index.rs"), rows))
        .map_err(|error| error.to_string())
}

fn read_blocks(folder: &Path) -> Result<Vec<Block>, String> {
    let entries = fs::read_dir(folder).map_err(|error| error.to_string())?;
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "ptxdef"));
    paths.sort();
    let mut blocks: Vec<Block> = Vec::new();
    for path in paths {
        let text = fs::read_to_string(&path).map_err(|error| error.to_string())?;
        for (number, raw) in (1..).zip(text.lines()) {
            let line = Line {
                place: format!("{}:{number}", path.display()),
                text: raw.split_whitespace().collect::<Vec<_>>().join(" "),
            };
            if line.text.is_empty() || line.text.starts_with('#') {
                continue;
            }
            match blocks.last_mut() {
                Some(block) if raw.starts_with(' ') => block.body.push(line),
                _ => blocks.push(Block {
                    heading: line,
                    body: Vec::new(),
                }),
            }
        }
    }
    Ok(blocks)
}

fn expand(line: &Line, names: &HashMap<&str, &str>) -> Result<String, String> {
    if line.text.starts_with("about ") {
        return Ok(line.text.clone());
    }
    substitute(&line.text, names, 0)
        .and_then(|text| expand_ranges(&text))
        .map_err(|error| format!("{}: {error}", line.place))
}

/// Replaces each `$name`.
fn substitute(text: &str, names: &HashMap<&str, &str>, depth: usize) -> Result<String, String> {
    if depth > names.len() {
        return Err("a name is defined by itself".to_owned());
    }
    let mut parts = text.split('$');
    let mut result = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let end = part.find(|c: char| !c.is_alphanumeric() && c != '_');
        let (name, rest) = part.split_at(end.unwrap_or(part.len()));
        let value = (names.get(name)).ok_or_else(|| format!("`${name}` is not defined"))?;
        result += &substitute(value, names, depth + 1)?;
        result += rest;
    }
    Ok(result)
}

/// Turns a word such as `x<8..24/8>y` into `x8y|x16y|x24y`.
fn expand_ranges(text: &str) -> Result<String, String> {
    const DELIMITERS: [char; 5] = ['.', '|', '{', '}', ' '];
    let Some((before, rest)) = text.split_once('<') else {
        return Ok(text.to_owned());
    };
    let malformed = || "expected a range such as `<8..256/8>`".to_owned();
    let (range, after) = rest.split_once('>').ok_or_else(malformed)?;
    let (bounds, step) = range.split_once('/').unwrap_or((range, "1"));
    let (first, last) = bounds.split_once("..").ok_or_else(malformed)?;
    let number = |text: &str| text.parse::<usize>().map_err(|_| malformed());
    let (before, prefix) = before.split_at(before.rfind(DELIMITERS).map_or(0, |at| at + 1));
    let (suffix, after) = after.split_at(after.find(DELIMITERS).unwrap_or(after.len()));
    let words: Vec<_> = (number(first)?..=number(last)?)
        .step_by(number(step)?)
        .map(|n| format!("{prefix}{n}{suffix}"))
        .collect();
    Ok(format!(
        "{before}{}{}",
        words.join("|"),
        expand_ranges(after)?
    ))
}
