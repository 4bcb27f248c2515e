use warplens_db::{Builtin, Constant, Destination, Line, Piece, Source};
use warplens_target::{Config, Requirement, Target, Versions};

fn builtin(name: &str) -> Builtin {
    Builtin::from_name(name).unwrap()
}

fn config(target: &str, ptx: &str) -> Config {
    let versions = Versions {
        ptx: ptx.parse().ok(),
        ..Versions::default()
    };
    Config::new(Target::from_name(target).unwrap(), versions).unwrap()
}

fn show(lines: &[Line]) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Text(text) => text.clone(),
        Piece::Operand(n) => format!("a{n}"),
        Piece::Result(n) => format!("r{n}"),
        Piece::Temporary(n) => format!("t{n}"),
        Piece::Space => "<space>".into(),
        Piece::Bits(_) => "<bits>".into(),
    };
    lines
        .iter()
        .map(|line| line.iter().map(piece).collect::<String>())
        .collect::<Vec<_>>()
        .join("; ")
}

fn names(rows: Vec<Builtin>) -> Vec<&'static str> {
    rows.into_iter().map(Builtin::name).collect()
}

#[test]
fn every_builtin_of_clang_22_is_there() {
    let (amd, nvidia): (Vec<_>, Vec<_>) = Builtin::all()
        .filter(|row| !row.is_intrinsic())
        .partition(|row| row.name().contains("amdgcn"));
    assert_eq!((nvidia.len(), amd.len()), (861, 788));
    assert_eq!(
        nvidia
            .iter()
            .filter(|row| *row.requirement() == Requirement::NEVER)
            .count(),
        30
    );
    assert!(Builtin::all().all(|row| Builtin::from_name(row.name()) == Some(row)));
    assert_eq!(Builtin::from_name("__nvvm_add_rn"), None);
}

#[test]
fn a_builtin_has_its_intrinsic_and_its_instruction() {
    let row = builtin("__nvvm_read_ptx_sreg_warpsize");
    assert_eq!(row.prototype(), "int __nvvm_read_ptx_sreg_warpsize(void)");
    assert_eq!(row.intrinsics(), ["llvm.nvvm.read.ptx.sreg.warpsize"]);
    assert_eq!(row.ptx(), ["mov.u32 WARP_SZ"]);
    assert!(row.effects().is_pure());
    assert!(
        !builtin("__nvvm_read_ptx_sreg_clock")
            .effects()
            .is_removable()
    );
}

#[test]
fn atomic_subtraction_is_a_negation_and_an_addition() {
    let operation = builtin("__nvvm_atom_sub_gen_ll")
        .lower(&[None, None])
        .unwrap()
        .operation;
    let template = operation.ptx(&config("sm_80", "")).unwrap();
    assert_eq!(
        show(&template.instructions),
        "neg.s64 t0, a1; atom<space>.add.u64 r0, [a0], t0"
    );
    assert_eq!(template.temporaries, ["b64"]);
}

#[test]
fn constants_pick_the_intrinsic_of_a_matrix_product() {
    let row = builtin("__hmma_m16n16k16_mma_f32f16");
    let arguments = |layouts, saturate| {
        [
            None,
            None,
            None,
            None,
            Some(Constant::Integer(layouts)),
            Some(Constant::Integer(saturate)),
        ]
    };
    let lowering = row.lower(&arguments(2, 0)).unwrap();
    assert_eq!(
        lowering.operation.name(),
        "llvm.nvvm.wmma.m16n16k16.mma.col.row.f32.f16"
    );
    assert!(
        matches!(lowering.operands[19], Source::Load(at) if (at.argument, at.offset) == (3, 12))
    );
    assert!(
        matches!(lowering.results[7], Destination::Store(at) if (at.argument, at.offset) == (0, 28))
    );
    assert_eq!(row.lower(&arguments(4, 0)), None);

    let today = config("sm_80", "");
    assert!(row.call_requirement(&arguments(2, 0)).holds(&today));
    assert!(!row.call_requirement(&arguments(2, 1)).holds(&today));

    let text = |ptx| {
        show(
            &lowering
                .operation
                .ptx(&config("sm_70", ptx))
                .unwrap()
                .instructions,
        )
    };
    assert!(text("6.2").starts_with("wmma.mma.sync.col.row."));
    assert!(text("6.3").starts_with("wmma.mma.sync.aligned.col.row."));
}

#[test]
fn an_optional_argument_picks_another_intrinsic() {
    let row = builtin("__nvvm_cp_async_cg_shared_global_16");
    let name = |count| {
        row.lower(&vec![None; count])
            .map(|lowering| lowering.operation.name())
    };
    assert_eq!(name(2), Some("llvm.nvvm.cp.async.cg.shared.global.16"));
    assert_eq!(name(3), Some("llvm.nvvm.cp.async.cg.shared.global.16.s"));
    assert_eq!((name(1), name(4)), (None, None));
}

#[test]
fn llvm_recipes_declare_what_they_call() {
    let operation = builtin("__nvvm_match_all_sync_i64p")
        .lower(&[None; 3])
        .unwrap()
        .operation;
    let template = operation.llvm(&config("sm_70", ""));
    assert_eq!(
        show(&template.declarations),
        "declare { i32, i1 } @llvm.nvvm.match.all.sync.i64p(i32, i64)"
    );
    assert!(show(&template.instructions).ends_with("r1 = extractvalue { i32, i1 } t0, 1"));
}

#[test]
fn labels_name_intrinsics_with_or_without_their_types() {
    let found = |label: &str| names(Builtin::from_intrinsic(label));
    let load = "llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16";
    for suffix in ["", ".p0", ".p3"] {
        assert_eq!(found(&format!("{load}{suffix}")), [load]);
    }
    assert_eq!(found("llvm.nvvm.fabs.v2f16"), ["__nvvm_fabs_f16x2"]);
    assert_eq!(found("llvm.nvvm.fabs").len(), 5);
    assert_eq!(
        found("llvm.amdgcn.cluster.id.x"),
        ["__builtin_amdgcn_cluster_id_x"]
    );
    for label in [
        &format!("{load}.p1"),
        "llvm.nvvm.shfl.sync.up",
        "llvm.nvvm.mapa.i32",
        "llvm.",
        "",
    ] {
        assert_eq!(found(label), [""; 0], "{label}");
    }
}

#[test]
fn rows_are_found_by_what_they_become() {
    assert_eq!(
        names(Builtin::using_intrinsic(
            "llvm.nvvm.barrier.cta.sync.aligned.all"
        )),
        ["__syncthreads", "__nvvm_bar_sync"]
    );
    assert_eq!(
        names(Builtin::using_ptx("%clusterid.y")),
        ["__nvvm_read_ptx_sreg_clusterid_y"]
    );
    assert_eq!(
        names(Builtin::using_ptx("redux.xor")),
        ["__nvvm_redux_sync_xor"]
    );
    assert_eq!(names(Builtin::using_ptx("sync")), [""; 0]);
}

#[test]
fn a_misspelt_name_has_a_nearest_one() {
    let nearest = |name| Builtin::nearest(name).map(Builtin::name);
    assert_eq!(
        nearest("__nvvm_read_ptx_sreg_warp_size"),
        Some("__nvvm_read_ptx_sreg_warpsize")
    );
    assert_eq!(nearest("llvm.nvvm.nanoslep"), Some("__nvvm_nanosleep"));
    assert_eq!(nearest("__nvvm_make_coffee"), None);
}
