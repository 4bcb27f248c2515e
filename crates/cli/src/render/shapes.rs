//! Shortens the long lists of matrix shapes in an instruction's form.

/// Fewer shapes are easier to read by name.
const FEWEST_IN_A_RANGE: usize = 4;

/// `m64n{8,16..256}k16` for `m64n8k16|m64n16k16|` and so on: the first two, and the last.
pub fn with_ranges(form: &str) -> String {
    let shortened = |modifier: &str| {
        let shapes: Vec<_> = modifier.split('|').map(split_at_n).collect::<Option<_>>()?;
        let runs = shapes.chunk_by(|a, b| (a.0, a.2) == (b.0, b.2));
        let spelled = runs.map(|run| {
            let sizes: Vec<u32> = run.iter().map(|shape| shape.1).collect();
            format!("{}n{{{}}}{}", run[0].0, progressions(&sizes), run[0].2)
        });
        (shapes.len() > FEWEST_IN_A_RANGE).then(|| spelled.collect::<Vec<_>>().join("|"))
    };
    let (mnemonic, operands) = form.split_at(form.find(' ').unwrap_or(form.len()));
    let modifiers = mnemonic.split('.');
    let modifiers = modifiers.map(|it| match shortened(it) {
        Some(short) if short.len() < it.len() => short,
        _ => it.to_owned(),
    });
    modifiers.collect::<Vec<_>>().join(".") + operands
}

/// `("m64", 8, "k16")` for `m64n8k16`.
fn split_at_n(shape: &str) -> Option<(&str, u32, &str)> {
    let (m, rest) = shape.split_once('n')?;
    let (n, k) = rest.split_at(rest.find('k')?);
    Some((m, n.parse().ok()?, k))
}

fn progressions(mut sizes: &[u32]) -> String {
    let mut parts = Vec::new();
    while let [first, later @ ..] = sizes {
        let step = later.first().map(|next| next.wrapping_sub(*first));
        let is_step = |pair: &&[u32]| Some(pair[1].wrapping_sub(pair[0])) == step;
        let count = 1 + sizes.windows(2).take_while(is_step).count();
        if count > FEWEST_IN_A_RANGE {
            parts.push(format!("{first},{}..{}", sizes[1], sizes[count - 1]));
            sizes = &sizes[count..];
        } else {
            parts.push(first.to_string());
            sizes = later;
        }
    }
    parts.join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_of_step_starts_another_range() {
        let shapes = [8, 16, 24, 32, 48, 64, 80, 96].map(|n| format!("m64n{n}k32"));
        let form = format!("wgmma.{}.s8|u8 {{r*4}}, #0..1", shapes.join("|"));
        let short = "wgmma.m64n{8,16,24,32,48..96}k32.s8|u8 {r*4}, #0..1";
        assert_eq!(with_ranges(&form), short);
        assert_eq!(with_ranges("mma.m8n8k4|m16n8k8 r"), "mma.m8n8k4|m16n8k8 r");
    }
}
