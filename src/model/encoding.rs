//! Bytes in an unknown encoding as text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

pub fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

/// A byte order mark decides, and is removed.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    guess(bytes).decode(bytes).0
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251};

    use super::*;

    #[test]
    fn every_saved_form_becomes_the_same_text() {
        for (text, legacy) in [
            ("# 두 수의 합을 출력한다\nprint(1)\n", EUC_KR),
            ("# 合計を出力する\nprint(1)\n", SHIFT_JIS),
            ("# 输出两个数的和\nprint(1)\n", GBK),
            ("# вывести сумму чисел\nprint(1)\n", WINDOWS_1251),
        ] {
            let with_bom = format!("\u{feff}{text}");
            let utf16: Vec<u8> = with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for saved in [
                text.as_bytes(),
                with_bom.as_bytes(),
                &utf16,
                &legacy.encode(text).0,
            ] {
                assert_eq!(decode(saved), text);
            }
        }
    }
}
