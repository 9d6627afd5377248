//! Tag lines: `[Name "value"]`.

use crate::text::is_blank;

const QUOTES: [char; 3] = ['"', '“', '”'];

/// Whether `line` starts as a tag does, with a bracket, a name and a quote.
pub(crate) fn is_tag_line(line: &str) -> bool {
    opening(line).is_some()
}

/// The name of the tag that `text` starts with, and what follows its opening quote.
pub(super) fn opening(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(is_blank).strip_prefix('[')?.trim_start_matches(is_blank);
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let name = &text[..text.len() - rest.len()];
    let value = rest.trim_start_matches(is_blank).strip_prefix(QUOTES)?;
    (!name.is_empty()).then_some((name, value))
}

/// The value that `text` starts with and what follows its tag, or `None` if it is never closed.
///
/// Real files leave inner quotes unescaped, so the value runs to the line's last `"]`, unless
/// another tag or a comment plainly starts after an earlier one.
pub(super) fn value(text: &str) -> Option<(String, &str)> {
    let (mut end, mut escaped) = (None, false);
    for (offset, c) in text.char_indices() {
        if QUOTES.contains(&c)
            && let Some(rest) = text[offset + c.len_utf8()..].trim_start().strip_prefix(']')
        {
            end = Some((offset, rest));
            if !escaped && (is_tag_line(rest) || rest.trim_start().starts_with(['{', ';'])) {
                break;
            }
        }
        escaped = c == '\\' && !escaped;
    }
    let (offset, rest) = end.or_else(|| Some((text.trim_end().strip_suffix('"')?.len(), "")))?;
    Some((unescape(&text[..offset]), rest))
}

fn unescape(value: &str) -> String {
    let mut plain = String::with_capacity(value.len());
    let mut chars = value.chars().peekable();
    while let Some(c) = chars.next() {
        plain.push(chars.next_if(|&next| c == '\\' && is_special(next)).unwrap_or(c));
    }
    plain
}

fn is_special(c: char) -> bool {
    c == '"' || c == '\\'
}

pub(super) fn escape(value: &str) -> String {
    let one_line = crate::text::on_one_line(value);
    let escaped = one_line.replace('\\', "\\\\").replace('"', "\\\"");
    // Typographic quotes have no escape, and close a value too when a bracket follows.
    if escaped.contains(']') { escaped.replace(['“', '”'], "\\\"") } else { escaped }
}
