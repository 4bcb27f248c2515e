//! The compatibility page. A script draws its table from the data of `list --format json`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use warplens_driver::catalog::Entry;
use warplens_target::{Selection, Target};

use super::open_page;
use crate::render::json;
use crate::render::support::generations;

const SCRIPT: &str = include_str!("../../../assets/list.js");

pub fn list(out: &mut dyn Write, entries: &[Entry], selection: &Selection) -> io::Result<()> {
    open_page(out, "What works on which GPU")?;
    let targets = selection.targets().iter();
    let generation_of = BTreeMap::from_iter(targets.map(|it| (it.name(), it.generation())));
    let generation_of = serde_json::to_string(&generation_of)?;
    // No `<` is left, so nothing in the data can end its element.
    let data = serde_json::to_string(&json::list(entries, selection))?.replace('<', "\\u003c");
    let mut options = String::new();
    for (generation, targets) in generations(selection.targets()) {
        options += &format!(r#"<optgroup label="{generation}">"#);
        options.extend(targets.into_iter().map(option));
        options += "</optgroup>";
    }
    writeln!(
        out,
        r#"<form id="filters">
<input id="search" type="search" aria-label="Search" placeholder="Name, intrinsic or instruction" autofocus>
<select id="kind" aria-label="Kind"><option value="">Every kind</option><option value="cuda">CUDA functions</option>
<option value="builtin">Builtins</option><option value="intrinsic">LLVM intrinsics</option><option value="ptx">PTX</option></select>
<select id="target" aria-label="Target"><option value="">Any target</option>{options}</select>
</form>
<p id="count" class="note" role="status"></p>
<div class="scroll"><table class="matrix">
<thead><tr id="generations"></tr><tr id="headings"></tr></thead>
<tbody id="rows"></tbody>
</table></div>
<p><button id="more">Show more</button></p>
<div id="details" popover></div>
<script id="data" type="application/json">{data}</script>
<script id="generation-of" type="application/json">{generation_of}</script>
<script type="module">
{SCRIPT}</script>
</html>"#
    )
}

fn option(target: Target) -> String {
    let product = target.products().first().map(|it| format!(" ({it})"));
    format!(
        r#"<option value="{target}">{target}{}</option>"#,
        product.unwrap_or_default()
    )
}
