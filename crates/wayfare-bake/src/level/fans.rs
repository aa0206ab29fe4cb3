//! A triangle mesh that can list and replace the triangles around a vertex.

use super::dense_mesh::Face;
use super::walkable::NONE;

/// Corner `3 * face + n` is on a linked list of the corners at its vertex.
pub struct Fans {
    faces: Vec<Face>,
    first: Vec<u32>,
    next: Vec<u32>,
}

impl Fans {
    pub fn new(faces: Vec<Face>, vertex_count: usize) -> Self {
        let next = vec![NONE; faces.len() * 3];
        let mut fans = Self { faces, first: vec![NONE; vertex_count], next };
        (0..fans.faces.len()).for_each(|face| fans.link(face));
        fans
    }

    fn corners(&self, vertex: u32) -> impl Iterator<Item = usize> {
        let some = |corner: u32| (corner != NONE).then_some(corner as usize);
        std::iter::successors(some(self.first[vertex as usize]), move |&at| some(self.next[at]))
    }

    /// The far edge of each face around a vertex, directed counter-clockwise.
    pub fn rim(&self, vertex: u32) -> impl Iterator<Item = [u32; 2]> {
        self.corners(vertex).map(|at| [1, 2].map(|step| self.faces[at / 3][(at + step) % 3]))
    }

    /// Replaces the faces around a vertex with fewer faces.
    pub fn replace(&mut self, vertex: u32, faces: &[Face]) {
        let mut faces = faces.iter();
        loop {
            let Some(face) = self.corners(vertex).next().map(|corner| corner / 3) else { return };
            self.unlink(face);
            self.faces[face] = [NONE; 3];
            if let Some(&new) = faces.next() {
                self.faces[face] = new;
                self.link(face);
            }
        }
    }

    pub fn into_faces(mut self) -> Vec<Face> {
        self.faces.retain(|face| face[0] != NONE);
        self.faces
    }

    fn link(&mut self, face: usize) {
        for (corner, vertex) in (face * 3..).zip(self.faces[face]) {
            self.next[corner] = std::mem::replace(&mut self.first[vertex as usize], corner as u32);
        }
    }

    fn unlink(&mut self, face: usize) {
        for (corner, vertex) in (face * 3..).zip(self.faces[face]) {
            let before = self.corners(vertex).take_while(|&other| other != corner).last();
            match before {
                Some(before) => self.next[before] = self.next[corner],
                None => self.first[vertex as usize] = self.next[corner],
            }
        }
    }
}
