//! docs/abi.md says what the code does.

use aee_sdk::abi::Call;

const MANUAL: &str = include_str!("../../../docs/abi.md");

/// A row's first two cells.
fn row_of(call: &Call) -> String {
    let signature = call.signature();
    let slices = signature.input.iter().chain(&signature.output).map(|name| format!("[{name}]"));
    let parameters: Vec<String> =
        signature.words.iter().map(ToString::to_string).chain(slices).collect();
    format!("{} `{}({})`", call.number(), signature.name, parameters.join(", "))
}

#[test]
fn the_table_has_each_host_call_with_its_number_and_parameters_and_no_other() {
    let mut calls = Call::ALL.to_vec();
    calls.sort_by_key(|call| call.number());
    let table = MANUAL.lines().skip_while(|line| !line.starts_with("| Number | Call |")).skip(2);
    let rows: Vec<String> = table
        .take_while(|line| line.starts_with('|'))
        .map(|line| line.split('|').skip(1).take(2).map(str::trim).collect::<Vec<_>>().join(" "))
        .collect();
    for (row, call) in rows.iter().zip(&calls) {
        assert_eq!(*row, row_of(call));
    }
    assert_eq!(rows.len(), calls.len(), "rows, against calls");
}
