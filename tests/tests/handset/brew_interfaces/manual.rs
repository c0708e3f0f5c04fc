#[test]
fn the_manual_says_of_each_interface_just_what_the_code_lacks() {
    let manual = include_str!("../../../../docs/brew.md");
    for interface in aee_brew::interfaces().iter().filter(|it| it.name != "AEECallback") {
        let lacking: Vec<&str> = interface
            .slots
            .iter()
            .filter(|slot| !slot.is_implemented())
            .map(|slot| slot.name)
            .collect();
        let state = if lacking.is_empty() { "whole" } else { "partial" };
        let row = format!("| {} | {state} | {} |", interface.name, lacking.join(", "))
            .replace("|  |", "| |");
        assert!(manual.contains(&row), "docs/brew.md lacks this row:\n{row}");
    }
}
