//! One collection, saved in many ways.

use std::fs;

use crate::helpers::{Sandbox, project};

#[test]
fn every_form_gives_its_boards_and_rejections() {
    let expected = fs::read_to_string(project("tests/forms/expected.tsv")).unwrap();
    let sandbox = Sandbox::new();
    assert!(expected.lines().count() > 30);
    for line in expected.lines().skip(1) {
        let [file, rejected, grids] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        sandbox.write(file, fs::read(project("tests/forms").join(file)).unwrap());
        let ran = sandbox.run(&format!("analyze {file} --only boards"));
        let errors = sandbox.table("reports/errors.csv").len();
        assert_eq!(sandbox.column("reports/boards.csv", "grid").join(" "), grids, "{file}");
        assert_eq!(
            (errors.to_string().as_str(), ran.code),
            (rejected, errors.min(1) as i32),
            "{file}"
        );
    }
}
