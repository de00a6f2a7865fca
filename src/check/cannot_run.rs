//! Why a solver cannot be started, and what to type instead.

use std::ffi::OsStr;
use std::io;
use std::path::Path;

use crate::error::Error;
use crate::wording::{excerpt, plain};

/// Extensions, their language, the command that compiles it if one must, and the one that runs it.
const LANGUAGES: &[(&[&str], &str, Option<&str>, &str)] = &[
    (&["cpp", "cc", "cxx", "c++"], "C++", Some("g++ -O2 -o solver {}"), "./solver"),
    (&["c"], "C", Some("gcc -O2 -o solver {}"), "./solver"),
    (&["rs"], "Rust", Some("rustc -O -o solver {}"), "./solver"),
    (&["go"], "Go", Some("go build -o solver {}"), "./solver"),
    (&["swift"], "Swift", Some("swiftc -O -o solver {}"), "./solver"),
    (&["hs"], "Haskell", Some("ghc -O -o solver {}"), "./solver"),
    (&["cs"], "C#", Some("mcs -out:solver.exe {}"), "mono solver.exe"),
    (&["kt"], "Kotlin", Some("kotlinc {} -include-runtime -d solver.jar"), "java -jar solver.jar"),
    (&["java"], "Java", Some("javac -d . {}"), "java Main"),
    (&["class"], "compiled Java", None, "java Main"),
    (&["jar"], "compiled Java", None, "java -jar {}"),
    (&["py"], "Python", None, "python3 {}"),
    (&["js", "mjs", "cjs"], "JavaScript", None, "node {}"),
    (&["rb"], "Ruby", None, "ruby {}"),
    (&["php"], "PHP", None, "php {}"),
    (&["pl"], "Perl", None, "perl {}"),
    (&["lua"], "Lua", None, "lua {}"),
    (&["sh"], "a shell script", None, "bash {}"),
];

pub fn cannot_run(program: &OsStr, cause: &io::Error) -> Error {
    let what = format!("run {}", excerpt(&program.to_string_lossy()));
    match remedy(Path::new(program), cause.kind()) {
        Some(remedy) => {
            Error::cannot(&what, &io::Error::new(cause.kind(), format!("{cause}. {remedy}")))
        }
        None => Error::cannot(&what, cause),
    }
}

fn remedy(program: &Path, cause: io::ErrorKind) -> Option<String> {
    let (name, is_file) = (program.to_string_lossy(), program.is_file());
    if !is_file && name.contains(' ') && cause == io::ErrorKind::NotFound {
        return Some("If that is a program and its arguments, leave out the quotes".into());
    }
    let extension = program.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if let Some((_, language, compile, run)) =
        LANGUAGES.iter().find(|(extensions, ..)| extensions.contains(&&*extension))
    {
        let file = shell_word(&name);
        let first = compile.map_or(String::new(), |compile| {
            format!("compile it with `{}`, and then ", compile.replace("{}", &file))
        });
        let class = if run.ends_with("Main") { ", if its class is Main" } else { "" };
        let run = run.replace("{}", &file);
        return Some(format!("It is {language}: {first}end the command with `-- {run}`{class}"));
    }
    if !is_file {
        return None;
    }
    // A bare name is looked for on the PATH, and not in the current folder.
    let is_bare = program.parent() == Some(Path::new(""));
    let file = shell_word(&if is_bare { format!("./{name}") } else { name.into_owned() });
    match (lacks_execute_bit(program), is_bare, cause) {
        (true, ..) => Some(format!(
            "It is not executable: run `chmod +x {file}`, and then end the command with `-- {file}`"
        )),
        (_, true, _) => {
            Some(format!("For the file in this folder, end the command with `-- {file}`"))
        }
        (_, _, io::ErrorKind::NotFound) => Some(
            "The file is there, so its interpreter is missing: see to its #! line, \
             which must not have a Windows line end"
                .into(),
        ),
        _ => None,
    }
}

#[cfg(unix)]
fn lacks_execute_bit(file: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    file.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 == 0)
}

#[cfg(not(unix))]
fn lacks_execute_bit(_: &Path) -> bool {
    false
}

/// A file's name as it can be pasted into a shell: `my a.py` is `'my a.py'`, and `-a.py` is `./-a.py`.
fn shell_word(name: &str) -> String {
    let name = format!("{}{}", if name.starts_with('-') { "./" } else { "" }, plain(name));
    let is_harmless = |c: char| c.is_alphanumeric() || "._-+/".contains(c);
    if name.chars().all(is_harmless) { name } else { format!("'{}'", name.replace('\'', r"'\''")) }
}
