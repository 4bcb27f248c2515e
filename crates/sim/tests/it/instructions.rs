//! Corners of instructions that the test kernels may not reach, with values from their definitions.

use crate::run;

#[test]
fn instructions_compute_what_the_manual_defines() {
    #[rustfmt::skip]
    let cases: &[(&str, u32)] = &[
        ("shr.s32 %r0, -8, 40;", u32::MAX),
        ("shl.b32 %r0, 1, 32;", 0),
        ("bfe.s32 %r0, 0x80000000, 28, 8;", 0xffff_fff8),
        ("bfi.b32 %r0, 0xff, 0, 28, 8;", 0xf000_0000),
        ("bfind.s32 %r0, -16;", 3),
        ("prmt.b32 %r0, 0x8040, 0x11, 0x4910;", 0x11ff_8040),
        ("lop3.b32 %r0, 0xf0, 0xcc, 0xaa, 0x96;", 0x96),
        ("shf.r.clamp.b32 %r0, 1, 2, 99;", 2),
        ("mul.hi.s32 %r0, -2, 3;", u32::MAX),
        ("add.sat.s32 %r0, 0x7fffffff, 1;", 0x7fff_ffff),
        ("sub.cc.u32 %r1, 0, 1; subc.u32 %r0, 5, 1;", 3),
        ("dp4a.s32.u32 %r0, 0x01ff, 0x02ff, 300;", 47),
        ("add.rp.f32 %r0, 1.0, 0f00000001;", 0x3f80_0001),
        ("mul.ftz.f32 %r0, 0f00400000, 4.0;", 0),
        ("min.f32 %r0, 0f00000000, 0f80000000;", 0x8000_0000),
        ("max.NaN.f32 %r0, 1.0, 0f7fc00000;", 0x7fff_ffff),
        ("cvt.rzi.s32.f32 %r0, 1e20;", 0x7fff_ffff),
        ("cvt.rz.f32.u32 %r0, 0xffffffff;", 0x4f7f_ffff),
        ("cvt.rn.relu.f16x2.f32 %r0, 1.0, -1.0;", 0x3c00_0000),
        ("cvt.rn.satfinite.e4m3x2.f32 %h0, 1e9, -1.0; cvt.u32.u16 %r0, %h0;", 0x7eb8),
        ("cvt.rna.tf32.f32 %r0, 0f3f801000;", 0x3f80_2000),
        ("setp.lt.u32 %p0, %t, 5; bar.red.popc.u32 %r0, 0, %p0;", 5),
        ("and.b32 %r1, %t, 31; redux.sync.add.u32 %r0, %r1, -1;", 496),
        ("and.b32 %r1, %t, 31; shfl.sync.idx.b32 %r0, %r1, 35, 31, -1;", 3),
        ("mov.u32 %r1, 1; list: .branchtargets a, b; brx.idx %r1, list; a: trap; b: mov.u32 %r0, 9;", 9),
    ];
    for (body, expected) in cases {
        let results = run(&format!("{body} st.global.u32 [%out], %r0;"));
        let results = results.unwrap_or_else(|error| panic!("{body} {error}"));
        assert_eq!(results.buffer(0)[..4], expected.to_le_bytes(), "{body}");
    }
}
