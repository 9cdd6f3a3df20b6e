//! The units and up axis that an FBX file declares. Fyrox's importer ignores both.

use super::{Import, Scale, Up};

/// The settings come before any geometry, though after a thumbnail if there is one.
const SEARCHED: usize = 1 << 20;

impl Import {
    /// Takes each option that was not given from the bytes of an FBX file.
    #[must_use]
    pub fn or_as_in_fbx(self, file: &[u8]) -> Self {
        let file = &file[..file.len().min(SEARCHED)];
        let centimetres =
            setting(file, "UnitScaleFactor").and_then(|it| (it / 100.0).try_into().ok());
        let is_z_up = self.up == Up::Z || setting(file, "UpAxis") == Some(2.0);
        Self {
            scale: centimetres.filter(|_| self.scale == Scale::default()).unwrap_or(self.scale),
            up: if is_z_up { Up::Z } else { Up::Y },
        }
    }
}

/// A setting is its name, some strings that give its type, and a number.
fn setting(file: &[u8], name: &str) -> Option<f64> {
    let start = file.windows(name.len()).position(|it| it == name.as_bytes())?;
    let mut rest = &file[start + name.len()..];
    while let Some((&kind, value)) = rest.split_first() {
        match kind {
            b'S' => {
                rest = value.get(4..)?.get(u32::from_le_bytes(*value.first_chunk()?) as usize..)?
            }
            b'D' => return Some(f64::from_le_bytes(*value.first_chunk()?)),
            b'I' => return Some(i32::from_le_bytes(*value.first_chunk()?).into()),
            _ => break,
        }
    }
    // In a text file they are one line, with commas between.
    let line = rest.split(|&it| it == b'\n').next()?;
    std::str::from_utf8(line).ok()?.rsplit(',').next()?.trim().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_and_axis_are_read_from_text_and_binary_files_unless_they_are_given() {
        let text = b"P: \"UpAxis\", \"int\", \"Integer\", \"\",2\r\nP: \"UnitScaleFactor\", \"double\", \"Number\", \"\",2.5\r\n";
        let binary = [
            &b"UpAxisS\x03\0\0\0intI\x02\0\0\0UnitScaleFactorS\x01\0\0\0dS\0\0\0\0D"[..],
            &2.5_f64.to_le_bytes(),
        ]
        .concat();
        for file in [&text[..], &binary] {
            assert_eq!(
                Import::default().or_as_in_fbx(file),
                Import { scale: Scale(0.025), up: Up::Z }
            );
            assert_eq!(
                Import { scale: Scale(3.0), up: Up::Y }.or_as_in_fbx(file).scale,
                Scale(3.0)
            );
        }
        assert_eq!(
            Import::default().or_as_in_fbx(b"UnitScaleFactorS\xff\xff\xff\xff"),
            Import::default()
        );
    }
}
