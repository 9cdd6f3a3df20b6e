//! An invite is a short form of a server's key. Whoever has it can make a valid connect token.

use std::{fmt, str::FromStr};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha20Rng;

/// Crockford's base 32, which has no two letters that look alike.
const LETTERS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// Each holds five bits. Two more letters are a checksum that catches typos.
const SECRET_LETTERS: usize = 18;

/// What a player needs to join a server that is not open. It is written in four groups of five.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Invite([u8; SECRET_LETTERS]);

impl Invite {
    /// A new one, from the system's randomness.
    pub fn issue() -> Self {
        Self(renetcode::generate_random_bytes().map(|byte| byte % 32))
    }

    pub(super) fn key(&self) -> [u8; 32] {
        let mut seed = [0; 32];
        seed[..SECRET_LETTERS].copy_from_slice(&self.0);
        ChaCha20Rng::from_seed(seed).r#gen()
    }

    fn checksum(&self) -> [u8; 2] {
        // 1021 is prime, so one wrong letter or two exchanged always change it.
        let sum = self.0.iter().fold(1, |sum, &letter| (sum * 32 + u32::from(letter)) % 1021);
        [(sum / 32) as u8, (sum % 32) as u8]
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.into_iter().chain(self.checksum()).enumerate().try_for_each(|(index, letter)| {
            let gap = if index > 0 && index % 5 == 0 { "-" } else { "" };
            write!(f, "{gap}{}", char::from(LETTERS[usize::from(letter)]))
        })
    }
}

/// It is a secret, and stays out of logs.
impl fmt::Debug for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Invite(..)")
    }
}

impl FromStr for Invite {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_uppercase().replace('O', "0").replace(['I', 'L'], "1");
        let letters =
            text.bytes().filter(|letter| !letter.is_ascii_whitespace() && *letter != b'-');
        let letters: Option<Vec<_>> = letters
            .map(|letter| Some(LETTERS.iter().position(|&it| it == letter)? as u8))
            .collect();
        match letters.as_deref().and_then(<[u8]>::split_first_chunk) {
            Some((&secret, checksum)) if checksum == Self(secret).checksum() => Ok(Self(secret)),
            _ => {
                Err("That invite is mistyped. One has four groups of five letters and digits."
                    .into())
            }
        }
    }
}
