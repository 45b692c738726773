//! Words of balanced brackets.

const PAIRS: [[u8; 2]; 4] = [*b"()", *b"[]", *b"{}", *b"<>"];

/// The opening and the closing bracket of a character's kind.
pub fn pair(letter: i64) -> Option<[i64; 2]> {
    let mut pairs = PAIRS.iter().map(|pair| pair.map(i64::from));
    pairs.find(|pair| pair.contains(&letter))
}

/// The place of the first bracket that closes nothing, or else of one that is never closed.
pub fn unmatched(word: &[i64]) -> Option<usize> {
    let mut open: Vec<usize> = Vec::new();
    for (place, &letter) in word.iter().enumerate() {
        match pair(letter) {
            Some([opening, _]) if opening == letter => open.push(place),
            Some([opening, _]) if open.pop().is_some_and(|last| word[last] == opening) => {}
            _ => return Some(place),
        }
    }
    open.pop()
}

/// Balances a word of even length, changing a bracket only where it leaves no way to go on.
pub fn balance(word: &mut [i64]) {
    let (mut awaited, length) = (Vec::new(), word.len());
    for (place, letter) in word.iter_mut().enumerate() {
        let Some([opening, closing]) = pair(*letter) else {
            continue;
        };
        let closes = *letter == closing || awaited.len() >= length - place;
        *letter = awaited.pop_if(|_| closes).unwrap_or_else(|| {
            awaited.push(closing);
            opening
        });
    }
}
