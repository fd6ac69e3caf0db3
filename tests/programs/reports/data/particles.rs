// An array of structs, and with an argument its mended form. A comment gives a line's type.
use std::hint::black_box;

#[derive(Clone)]
#[repr(C)]
struct Particle {
    x: f32,
    rest: [f32; 2],
    vx: f32,
    name: [u8; 48],
}

struct Label {
    id: u64,
    text: [u8; 56],
}

const COUNT: usize = 1 << 13;

#[inline(never)]
fn move_particles(particles: &mut [Particle]) {
    for particle in particles {
        particle.x += particle.vx;
    }
}

#[inline(never)]
fn move_arrays(x: &mut [f32], vx: &[f32]) {
    for (x, vx) in x.iter_mut().zip(vx) {
        *x += vx;
    }
}

fn main() {
    if std::env::args().len() > 1 {
        let (mut x, vx) = (vec![1.0; 4 * COUNT], vec![2.0; 4 * COUNT]);
        return (0..6).for_each(|_| move_arrays(black_box(&mut x), black_box(&vx)));
    }
    let first = Particle { x: 0.0, rest: [0.0; 2], vx: 1.0, name: [0; 48] };
    let mut particles = vec![first; COUNT]; // type: ^Particle$
    for _ in 0..20 {
        move_particles(black_box(&mut particles));
    }
    let (mut pushed, mut boxes) = (Vec::new(), Vec::with_capacity(1000));
    for id in 0..1000 {
        pushed.push(Label { id, text: [0; 56] }); // type: ^Label$
        let label = Box::new(Label { id, text: [0; 56] }); // type: ^Label$
        boxes.push(label);
    }
    black_box(black_box(&boxes).iter().zip(black_box(&pushed)).map(|(a, b)| a.id + b.text[0] as u64).sum::<u64>());
}
