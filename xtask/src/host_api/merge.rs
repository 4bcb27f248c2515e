//! Lays the items of all releases over each other.

use super::item::{Item, Kind};

/// One list in which each release's items keep their order. `releases` go from oldest to newest.
pub fn merge<'a>(
    releases: impl DoubleEndedIterator<Item = &'a [Item]> + ExactSizeIterator,
) -> Vec<Item> {
    let mut merged = Vec::new();
    // The newest spelling of an item is the one that stays.
    for (release, items) in releases.enumerate().rev() {
        add(&mut merged, items, release, false);
    }
    merged
}

/// The order of fields is their layout, so there an item matches only after the previous match.
fn add(merged: &mut Vec<Item>, items: &[Item], release: usize, keeps_order: bool) {
    let mut next = 0;
    for item in items {
        let start = if keeps_order { next } else { 0 };
        let known = (next..merged.len())
            .chain(start..next)
            .find(|&index| merged[index].is_same(item));
        let index = known.unwrap_or_else(|| {
            // An older form of a name goes after the newer ones.
            let ahead = merged.get(next).is_some_and(|it| it.name == item.name);
            let namesakes = merged[next..].iter().take_while(|it| it.name == item.name);
            let index = next + if ahead { namesakes.count() } else { 0 };
            let blank = Item {
                releases: 0,
                ..Item::new(&item.name, item.kind.clone())
            };
            merged.insert(index, blank);
            index
        });
        let target = &mut merged[index];
        target.releases |= 1 << release;
        target.on_host |= item.on_host << release;
        target.on_device |= item.on_device << release;
        let are_fields = (item.children.iter()).any(|it| !matches!(it.kind, Kind::Enumerator(_)));
        add(&mut target.children, &item.children, release, are_fields);
        next = index + 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(fields: &[&str]) -> Vec<Item> {
        let field = |text: &&str| Item::new(&text[..1], Kind::Plain((*text).into()));
        let mut record = Item::new("s", Kind::Plain("struct".into()));
        record.children = fields.iter().map(field).collect();
        vec![record]
    }

    #[test]
    fn every_release_keeps_its_order_of_fields() {
        let releases = [
            record(&["a", "b", "c", "r[2]"]),
            record(&["c", "a", "r[1]"]),
        ];
        let merged = merge(releases.iter().map(Vec::as_slice));
        for (release, own) in releases.iter().enumerate() {
            let fields = merged[0].children.iter();
            let fields = fields.filter(|field| field.releases >> release & 1 == 1);
            assert!(
                fields
                    .map(|it| &it.kind)
                    .eq(own[0].children.iter().map(|it| &it.kind))
            );
        }
    }
}
