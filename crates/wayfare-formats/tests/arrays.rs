//! NumPy arrays, laid out by hand as the format's specification says.

use wayfare_formats::{Cells, Map, from_bytes, npy};

fn file(version: u8, header: &str, data: &[u8]) -> Vec<u8> {
    let length = (header.len() as u32 + 1).to_le_bytes();
    let length = &length[..if version == 1 { 2 } else { 4 }];
    [b"\x93NUMPY", &[version, 0][..], length, header.as_bytes(), b"\n", data].concat()
}

fn header(dtype: &str, order: &str, shape: &str) -> String {
    format!("{{'descr': {dtype}, 'fortran_order': {order}, 'shape': ({shape}), }}")
}

fn costs(bytes: &[u8], cells: Option<Cells>) -> [[f64; 3]; 2] {
    let Map::Grid(map) = npy::read(bytes, cells).unwrap() else { panic!("no grid") };
    [0, 1].map(|y| [0, 1, 2].map(|x| map.grid.cost([x, y]).unwrap_or(0.0)))
}

#[test]
fn every_dtype_order_and_version_gives_the_same_grid() {
    let kinds = ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8"];
    let little = |kind: &str, value: u8| match kind {
        "f2" => vec![0, [0, 0x3c, 0x40, 0x42, 0x44, 0x45][usize::from(value)]],
        "f4" => f32::from(value).to_le_bytes().to_vec(),
        "f8" => f64::from(value).to_le_bytes().to_vec(),
        _ => u64::from(value).to_le_bytes()[..kind[1..].parse().unwrap()].to_vec(),
    };
    for (kind, version) in kinds.into_iter().zip([1, 2, 3].into_iter().cycle()) {
        for (order, values) in [("False", [0, 1, 2, 3, 4, 5]), ("True", [0, 3, 1, 4, 2, 5])] {
            for sign in ['<', '>'] {
                let mut data = values.map(|value| little(kind, value));
                data.iter_mut().filter(|_| sign == '>').for_each(|bytes| bytes.reverse());
                let header = header(&format!("'{sign}{kind}'"), order, "2, 3");
                let read = costs(&file(version, &header, &data.concat()), Some(Cells::Costs));
                assert_eq!(read, [[0.0, 1.0, 2.0], [3.0, 4.0, 5.0]], "{header}");
            }
        }
    }
    let flags = file(1, &header("'|b1'", "False", "2, 3"), &[0, 0, 1, 1, 0, 0]);
    assert_eq!(costs(&flags, None), [[1.0, 1.0, 0.0], [0.0, 1.0, 1.0]]);
}

#[test]
fn negative_integers_are_walls_and_the_same_bits_unsigned_are_costs() {
    for width in [1, 2, 4, 8] {
        for sign in ['<', '>'] {
            let mut element = (-2_i64).to_le_bytes()[..width].to_vec();
            if sign == '>' {
                element.reverse();
            }
            let read = |kind: char| {
                let header = header(&format!("'{sign}{kind}{width}'"), "False", "2, 3");
                costs(&file(1, &header, &element.repeat(6)), Some(Cells::Costs))[1][2]
            };
            assert_eq!([read('i'), read('u')], [0.0, 256_f64.powi(width as i32) - 2.0]);
        }
    }
}

#[test]
fn three_axes_are_z_y_and_x() {
    let bytes = file(1, &header("'|u1'", "False", "2, 1, 3"), &[1, 1, 0, 7, 1, 1]);
    let Ok(Map::Voxels(map)) = npy::read(&bytes, Some(Cells::Costs)) else { panic!("no voxels") };
    assert_eq!(map.voxels.size(), [3, 1, 2]);
    assert_eq!([[2, 0, 0], [0, 0, 1]].map(|voxel| map.voxels.cost(voxel)), [None, Some(7.0)]);
}

#[test]
fn other_arrays_are_refused() {
    let array = |dtype, shape, data: &[u8]| file(1, &header(dtype, "False", shape), data);
    let archive = [&b"PK\x03\x04"[..], &[0; 22], &[5, 0, 0, 0], b"a.npy"].concat();
    for (bytes, part) in [
        (array("'|u1'", "1, 2", &[0, 2]), "cell 1,0 is 2"),
        (array("'<f4'", "1, 1", &f32::NAN.to_le_bytes()), "cell 0,0 is NaN"),
        (array("'|b1'", "1, 1", &[2]), "cell 0,0 is NaN"),
        (array("'|O'", "1, 1", &[]), "pickled"),
        (array("'<c8'", "1, 1", &[0; 8]), "dtype is <c8"),
        (array("[('a', '<i4')]", "1, 1", &[0; 4]), "structured"),
        (array("'|u1'", "2,", &[0, 0]), "shape is [2]"),
        (array("'|u1'", "0, 2", &[]), "shape is [0, 2]"),
        (array("'<f8'", "30000, 30000", &[0; 8]), "takes 7200000000 bytes but 8 follow"),
        (array("'|u1'", "9999999999, 9999999999", &[]), "past the limit"),
        (file(1, &"(".repeat(5000), &[]), "nested"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff".to_vec(), "past the limit"),
        (file(4, "{}", &[]), "versions 1 to 3"),
        (archive, ".npz"),
    ] {
        // The name has no extension, so the format must be detected from the bytes.
        let error = from_bytes(&bytes, "map", &Default::default()).expect_err(part).to_string();
        assert!(error.contains(part), "{error}");
    }
}
