//! `warplens explain` and `warplens list`.

use serde_json::json;

use crate::harness::{Folder, assert_has, list};

#[test]
fn explain_shows_the_whole_chain_from_any_link() {
    let chains = [
        [
            "__cluster_map_shared_rank",
            "__nvvm_mapa",
            "llvm.nvvm.mapa",
            "mapa",
        ]
        .as_slice(),
        &[
            "__clusterIdx",
            "__nvvm_read_ptx_sreg_clusterid_x",
            "llvm.nvvm.read.ptx.sreg.clusterid.x",
            "%clusterid.x",
        ],
        &[
            "tex1Dfetch",
            "llvm.nvvm.tex.unified.1d.v4f32.s32",
            "tex.1d.v4.f32.s32",
        ],
    ];
    for chain in chains {
        for link in chain {
            let run = Folder::with(&[]).run(&format!("explain {link}"));
            chain
                .iter()
                .for_each(|other| assert_has(&run.stdout, other));
        }
    }
}

#[test]
fn each_overload_has_its_own_requirement() {
    let answer = Folder::with(&[]).json("explain atomicAdd --arch sm_52,sm_60,sm_70");
    let targets_of = |parameter: &str| {
        let mut entries = list(&answer["entries"]).iter();
        let entry = entries.find(|it| it["signature"].to_string().contains(parameter));
        entry.unwrap()["targets"].clone()
    };
    assert_eq!(targets_of("(double *"), json!(["sm_60", "sm_70"]));
    assert_eq!(targets_of("(__half *"), json!(["sm_70"]));
}

#[test]
fn targets_and_codes_are_explained() {
    let folder = Folder::with(&[]);
    let target = &folder.json("explain 9.0a")["target"];
    assert_eq!(
        (&target["name"], &target["toolkits"][0]),
        (&json!("sm_90a"), &json!("12.0"))
    );
    assert_eq!(
        folder.json("explain collision")["code"]["name"],
        "collision"
    );
}

#[test]
fn an_unknown_name_gets_the_nearest() {
    let run = Folder::with(&[]).run("explain atomicAd");
    assert_eq!(run.status, 2);
    assert_has(&run.stderr, "did you mean `atomicAdd`?");
}

#[test]
fn list_filters_by_pattern_and_target() {
    let folder = Folder::with(&[]);
    let entries = |arguments| folder.json(arguments)["entries"].clone();
    let found = entries("list '__NVVM_redux_sync_?dd' --arch sm_80");
    let [entry] = list(&found) else {
        panic!("{found}")
    };
    assert_eq!(entry["intrinsics"], json!(["llvm.nvvm.redux.sync.add"]));
    assert_eq!(entry["ptx"], json!(["redux.sync.add.s32"]));
    assert_eq!(entries("list redux --arch sm_75,sm_80"), json!([]));
}

#[test]
fn gpus_go_by_name() {
    let folder = Folder::with(&[("a.cu", "")]);
    for (arch, expected) in [
        (
            "'t4 RTX 4090 H100,b200;Orin'",
            "sm_75 sm_87 sm_89 sm_90 sm_100",
        ),
        (
            "'NVIDIA GeForce RTX 3080 Ti' --arch rtx5090",
            "sm_86 sm_120",
        ),
        ("Ampere", "sm_80 sm_86"),
        ("MI300X", "gfx942"),
        ("V100..A100", "sm_70 sm_72 sm_75 sm_80"),
        ("Thor --cuda 12.9", "sm_101"),
    ] {
        let report = folder.json(&format!("check a.cu --arch {arch}"));
        assert_eq!(
            report["targets"],
            json!(Vec::from_iter(expected.split(' ')))
        );
    }
    assert_eq!(
        folder.json("explain 'RTX 4090'")["target"]["generation"],
        "Ada"
    );
    assert_has(&folder.run("explain ampere").stdout, "A100");
    assert_has(
        &folder.run("check a.cu --arch 101 --cuda 13.0").stderr,
        "sm_110",
    );
    assert_has(
        &folder.run("check a.cu --arch 'RTX 9999'").stderr,
        "`RTX 9999`",
    );
}

#[test]
fn long_lists_of_shapes_are_ranges() {
    let run = Folder::with(&[]).run("explain wgmma");
    assert_has(&run.stdout, "m64n{8,16..256}k16");
    assert!(
        run.stdout.lines().all(|line| line.len() < 200),
        "{}",
        run.stdout
    );
}

#[test]
fn no_private_name_and_no_endless_line_is_shown() {
    let folder = Folder::with(&[]);
    let listing = folder.run("list").stdout;
    assert!(listing.contains("atomicAdd") && !listing.contains("__wl"));
    for topic in ["wgmma", "MI300X"] {
        let text = folder.run(&format!("explain {topic}")).stdout;
        let widest = text.lines().map(str::len).max().unwrap();
        assert!(widest < 140, "{text}");
    }
}
