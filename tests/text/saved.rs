//! What happens to a text between the keyboard and the disk.

/// The same text, as people and their editors save it. Each has a name for the failure message.
pub fn ways_to_save(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let each_line = |before: &str, after: &str| -> String {
        text.lines().map(|line| format!("{before}{line}{after}\n")).collect()
    };
    let windows = format!("\u{FEFF}{}", each_line("", "\r"));
    let texts = [
        ("clean", each_line("", "")),
        ("no final newline", text.to_owned()),
        ("CRLF", each_line("", "\r")),
        ("CR", text.replace('\n', "\r")),
        ("byte-order mark", windows.clone()),
        ("indented", each_line("    ", "")),
        ("indented with a tab", each_line("\t", "")),
        ("trailing spaces", each_line("", " \u{A0} ")),
        ("blank lines", each_line("\n", "\n  ")),
        ("title", format!("Four queens\n{text}")),
        ("numbered title", format!("Solution 1:\n\n{text}")),
        ("title that starts with a number", format!("4-Queens, board 1\n{text}")),
        ("underlined title", format!("My board (n = 4)\n----------------\n{text}")),
        ("framed title", format!("=== Lösung #1 ===\n{text}")),
        ("# comments", each_line("# a comment, with [1, 2] in it\n", "")),
        ("// comments", each_line("// 0 1 2 3\n", "")),
        ("# comments at line ends", each_line("", "  # a note")),
        ("// comments at line ends", each_line("", " // a note")),
        ("banner", format!("##########\n#\n# Queens\n##########\n{text}\n#")),
        ("code fence", format!("```text\n{text}\n```\n")),
        ("code fence whose name could be a row", format!("```txt\n{text}\n```\n")),
        ("upper case", text.to_uppercase()),
        ("lower case", text.to_lowercase()),
    ];
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let mut ways = texts.map(|(name, text)| (name, text.into_bytes())).to_vec();
    ways.extend([
        ("UTF-16LE", utf16(&windows, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&windows, u16::to_be_bytes)),
    ]);
    ways
}

/// The same comma-separated table, as spreadsheets save it.
pub fn ways_to_export(table: &str) -> Vec<String> {
    let empty_row = ",".repeat(table.lines().next().unwrap().matches(',').count());
    let quote = |line: &str| format!("\"{}\"\n", line.replace(',', "\",\""));
    let layouts = [
        table.to_owned(),
        table.to_uppercase().replace('\n', "\r\n"),
        table.lines().map(quote).collect(),
        format!("My queens{empty_row}\n{empty_row}\n{table}"),
        format!("{table}\n{empty_row}\n{empty_row}\n{empty_row}\n{empty_row}\n"),
    ];
    let separated = |text: &String| [",", ";", "\t", ", "].map(|mark| text.replace(',', mark));
    layouts.iter().flat_map(separated).collect()
}
