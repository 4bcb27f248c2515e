//! Each thing that a correct program cannot do is caught.

use warplens_sim::Kind::*;
use warplens_sim::{Launch, Module};

use crate::run;

#[test]
fn each_fault_has_its_kind() {
    #[rustfmt::skip]
    let cases = [
        (OutOfBounds, "st.global.u32 [%out+8], 1;"),
        (OutOfBounds, "ld.shared.u32 %r0, [tile+-4];"),
        (OutOfBounds, "mov.u64 %d0, 0; ld.u32 %r0, [%d0];"),
        (Misaligned, "ld.global.u32 %r0, [%out+2];"),
        (Misaligned, "ld.shared.v2.u32 {%r0, %r1}, [tile];"),
        (WrongSpace, "ld.shared.u32 %r0, [%out];"),
        (WrongSpace, "cvta.shared.u64 %d0, tile; ld.global.u32 %r0, [%d0];"),
        (WrongSpace, "cvta.const.u64 %d0, fixed; st.u32 [%d0], 1;"),
        (Deadlock, "shr.u32 %r0, %t, 5; barrier.sync %r0;"),
        (Deadlock, "barrier.cluster.wait;"),
        (Divergence, "setp.eq.u32 %p0, %t, 0; @%p0 bar.sync 0; @!%p0 bar.sync 0;"),
        (Divergence, "bar.warp.sync 1;"),
        (Trap, "trap;"),
        (BadCall, "mov.u64 %d0, 8; call %d0, (), prototype;"),
        (Unstable, "st.global.u32 [%out], %t;"),
        (Unstable, "st.global.u32 [%out], %r3;"),
        (Unstable, "ld.shared.u32 %r0, [tile]; st.global.u32 [%out], %r0;"),
        (Invalid, "add.u32 %d0, %t, 1;"),
        (Invalid, "bra nowhere;"),
        (Invalid, "add.u32 %r0 %t;"),
        (Unsupported, "add.unheard_of.u32 %r0, %t, 1;"),
        (Unsupported, "tex.1d.v4.s32.s32 {%r0, %r1, %r2, %r3}, [%out, {%t}];"),
    ];
    for (kind, body) in cases {
        assert_eq!(
            run(body).err().map(|error| error.kind),
            Some(kind),
            "{body}"
        );
    }
}

#[test]
fn an_endless_loop_stops_at_the_limit() {
    let module = Module::parse(".entry k() { again: bra again; }").unwrap();
    let mut machine = warplens_sim::Machine::new(&module);
    machine.steps_left = 1000;
    let shape = warplens_sim::Shape {
        grid: [1; 3],
        block: [1; 3],
        cluster: None,
        shared: 0,
    };
    assert_eq!(machine.launch("k", shape, &[]).unwrap_err().kind, Limit);
}

#[test]
fn arguments_must_have_the_parameters_sizes() {
    let module = Module::parse(".entry k(.param .u64 n) { ret; }").unwrap();
    let launch = Launch::parse(r#"{"grid":[1,1,1],"block":[1,1,1],"args":[{"i32":1}]}"#).unwrap();
    assert_eq!(launch.run(&module, "k").unwrap_err().kind, BadCall);
}

#[test]
fn a_block_that_has_exited_has_no_shared_memory() {
    let ptx = ".entry k() .reqnctapercluster 2 {
        .reg .b32 %r; .reg .pred %p; .shared .b32 cell;
        mov.u32 %r, %cluster_ctarank; setp.eq.u32 %p, %r, 0; @%p exit;
        mapa.shared::cluster.u32 %r, cell, 0; st.shared::cluster.u32 [%r], 1; }";
    let launch = Launch::parse(r#"{"grid":[2,1,1],"block":[1,1,1],"args":[]}"#).unwrap();
    let error = launch.run(&Module::parse(ptx).unwrap(), "k").unwrap_err();
    assert_eq!(error.kind, OutOfBounds, "{error}");
}

#[test]
fn a_record_tells_different_results_apart() {
    let [one, two] = [1, 2].map(|n| run(&format!("st.global.u32 [%out+4], {n};")).unwrap());
    assert_eq!(one.difference_from_record(&one.record()), None);
    assert!(two.difference_from_record(&one.record()).is_some());
    assert!(
        two.difference(&one)
            .unwrap()
            .starts_with("buffer 0 [1] is 2, expected 1")
    );
}
