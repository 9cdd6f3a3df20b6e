//! Wavefront `.obj` files, read as one static mesh. Only vertices and faces matter.

use std::path::Path;

use footwork_controller::{
    collision::{MAX_EXTENT, MAX_TRIANGLES, Shape, SolidError},
    files,
    files::FileError,
};
use glam::DVec3;

/// The largest file that is read, in bytes.
const MAX_BYTES: u64 = 1 << 30;

/// Reads the file at `path`.
pub fn load(path: &Path) -> Result<Shape, FileError> {
    let text = files::decode(&files::read(path, MAX_BYTES)?, path, MAX_BYTES)?;
    parse(&text, path)
}

fn parse(text: &str, path: &Path) -> Result<Shape, FileError> {
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    let mut statement = String::new();
    for (index, line) in text.lines().enumerate() {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        if let Some(start) = line.strip_suffix('\\') {
            statement.extend([start, " "]);
            continue;
        }
        statement.push_str(line);
        let mut words = statement.split_whitespace();
        let read = match words.next() {
            Some("v") => vertex(words).map(|vertex| vertices.push(vertex)),
            Some("f") => face(words, &vertices).map(|face| triangles.extend(face)),
            _ => Ok(()),
        };
        read.map_err(|cause| FileError::at(path, index + 1, cause))?;
        if triangles.len() > MAX_TRIANGLES {
            return Err(FileError::at(path, index + 1, SolidError::TooManyTriangles));
        }
        statement.clear();
    }
    if triangles.is_empty() {
        return Err(FileError::new(path, "has no faces"));
    }
    Ok(Shape::Mesh { vertices, triangles })
}

fn vertex<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<DVec3, String> {
    let mut coordinate = || {
        let word = words.next().ok_or("a vertex needs three numbers")?;
        let number = word.parse().ok().filter(|number: &f64| number.abs() <= MAX_EXTENT);
        number.ok_or_else(|| why_not_a_coordinate(word))
    };
    Ok(DVec3::new(coordinate()?, coordinate()?, coordinate()?))
}

fn why_not_a_coordinate(word: &str) -> String {
    let with_point = word.replace(',', ".");
    if with_point == word {
        format!("`{word}` is not a number within {MAX_EXTENT} m of the origin")
    } else if with_point.parse::<f64>().is_ok() && !word.ends_with(',') {
        format!("`{word}` has a comma. Decimals take a point, as in {with_point}")
    } else {
        format!("`{word}` has a comma. Put only spaces between the numbers")
    }
}

fn face<'a>(
    words: impl Iterator<Item = &'a str>,
    vertices: &[DVec3],
) -> Result<Vec<[u32; 3]>, String> {
    let count = vertices.len() as i64;
    let corner = |word: &str| match word.split('/').next().unwrap_or_default().parse::<i64>() {
        Ok(index) if (1..=count).contains(&index) => Ok(index as u32 - 1),
        Ok(index) if (-count..0).contains(&index) => Ok((count + index) as u32),
        _ => Err(format!("`{word}` is not one of the {count} vertices so far, numbered from 1")),
    };
    let corners = words.map(corner).collect::<Result<Vec<_>, _>>()?;
    match corners[..] {
        [a, b, c] => Ok(vec![[a, b, c]]),
        [_, _, _, ..] => Ok(triangulate(&corners, vertices)),
        _ => Err("a face needs at least three vertices".to_owned()),
    }
}

/// Triangulates by ear clipping, since a fan would be wrong for a concave polygon.
fn triangulate(corners: &[u32], vertices: &[DVec3]) -> Vec<[u32; 3]> {
    let points: Vec<_> = corners.iter().map(|&corner| vertices[corner as usize]).collect();
    let across = |pair: &[DVec3]| (pair[0] - points[0]).cross(pair[1] - points[0]);
    let normal = points.windows(2).map(across).sum::<DVec3>().normalize_or(DVec3::Y);
    let (u, v) = normal.any_orthonormal_pair();
    let mut cut: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(points.iter().map(|p| [p.dot(u), p.dot(v)]), &[], &mut cut);
    cut.chunks_exact(3).map(|three| [0, 1, 2].map(|i| corners[three[i] as usize])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn area(text: &str) -> f64 {
        let Shape::Mesh { vertices, triangles } = parse(text, Path::new("a.obj")).unwrap() else {
            panic!("not a mesh");
        };
        let corners = triangles.iter().map(|triangle| triangle.map(|i| vertices[i as usize]));
        corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
    }

    #[test]
    fn faces_are_read_in_every_index_style() {
        let square = "# a square\nv 0 0 0\nv 1 0 0\nv 1 0 1 0.5 0.5 0.5\nv 0 0 1\nvn 0 1 0\n";
        for face in ["f 1 2 3 4", "f 1/1/1 2//1 3/2 4", "f -4 -3 \\\n -2 -1 # relative"] {
            assert_eq!(area(&format!("{square}{face}\n")), 1.0, "{face}");
        }
    }

    #[test]
    fn a_concave_face_keeps_its_area() {
        let ell = "v 2 0 1\nv 1 0 1\nv 1 0 2\nv 0 0 2\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6\n";
        assert_eq!(area(ell), 3.0);
    }

    #[test]
    fn a_decimal_comma_gets_a_hint_with_the_number_as_it_should_be_written() {
        let error = |text| parse(text, Path::new("a.obj")).unwrap_err().to_string();
        assert_eq!(
            error("v 1,5 0 2"),
            "a.obj:1: `1,5` has a comma. Decimals take a point, as in 1.5"
        );
        assert!(error("v 0 0 -2,5e-3").ends_with("as in -2.5e-3"));
        for separated in ["v 1,5,2", "v 1, 5, 2", "v 1.5,0,2"] {
            assert!(error(separated).ends_with("has a comma. Put only spaces between the numbers"));
        }
    }

    #[test]
    fn an_error_names_its_line() {
        let error = |text| parse(text, Path::new("a.obj")).unwrap_err().to_string();
        assert!(error("v 0 0 0\nv 1 nan 0\n").starts_with("a.obj:2: `nan` is not a number"));
        assert!(error("v 0 0 0\n\nf 1 1 2\n").starts_with("a.obj:3: `2` is not one of the 1"));
        assert_eq!(error("hello"), "a.obj: has no faces");
    }
}
