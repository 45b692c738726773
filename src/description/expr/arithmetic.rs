//! The number theory behind `gcd` and `prime`.

/// `None` only if the answer is 2¹²⁷.
pub fn gcd(left: i128, right: i128) -> Option<i128> {
    let common = num_integer::gcd(left.unsigned_abs(), right.unsigned_abs());
    common.try_into().ok()
}

/// The Miller–Rabin test. With these bases it is exact for 64-bit numbers. `None` for larger ones.
pub fn is_prime(number: i128) -> Option<bool> {
    const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if number < 2 {
        return Some(false);
    }
    let number = u64::try_from(number).ok()?;
    if let Some(&factor) = BASES.iter().find(|&&base| number.is_multiple_of(base)) {
        return Some(factor == number);
    }
    let times =
        |left: u64, right: u64| (u128::from(left) * u128::from(right) % u128::from(number)) as u64;
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    let passes = |&base: &u64| {
        let power = (0..=odd.ilog2()).rev().fold(1, |power, bit| {
            let square = times(power, power);
            match odd >> bit & 1 {
                1 => times(square, base),
                _ => square,
            }
        });
        let squares = std::iter::successors(Some(power), |&last| Some(times(last, last)));
        power == 1 || squares.take(twos as usize).any(|last| last == number - 1)
    };
    // This is the smallest composite number that passes the first four bases.
    let enough = if number < 3_215_031_751 {
        4
    } else {
        BASES.len()
    };
    Some(BASES[..enough].iter().all(passes))
}

#[cfg(test)]
mod tests {
    use super::is_prime;

    #[test]
    fn primes_agree_with_trial_division_and_pseudoprimes_are_refused() {
        for number in -3..5000 {
            let plain = number > 1 && (2..number).all(|factor| number % factor != 0);
            assert_eq!(is_prime(number), Some(plain), "{number}");
        }
        assert_eq!(is_prime((1 << 61) - 1), Some(true));
        assert_eq!(is_prime(151 * 751 * 28_351), Some(false));
        assert_eq!(is_prime(149_491 * 747_451 * 34_233_211), Some(false));
    }
}
