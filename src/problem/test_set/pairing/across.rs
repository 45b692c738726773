//! Pairs `answers/1.out` with `1.in` or `1.txt` in the parent folder or in any sibling folder, if
//! exactly one input matches.

use std::collections::{HashMap, HashSet};

use super::roles::{ANSWER_EXTENSIONS, Pair, Role, file_name, marker, role_of, words};

const DATA_EXTENSIONS: [&str; 2] = ["txt", "dat"];

/// Adds answers to the `pairs` that have none. Also adds pairs for files such as `1.txt`, which are
/// only recognized as inputs because they have an answer. `lowered` is `paths` in lower case.
pub fn pair(paths: &[String], lowered: &[String], pairs: &mut Vec<Pair>, is_used: &mut [bool]) {
    let unanswered: HashMap<usize, usize> = (pairs.iter().enumerate())
        .filter(|(_, pair)| pair.answer.is_none())
        .map(|(index, pair)| (pair.input, index))
        .collect();
    let is_plain_data = |file: usize| {
        let extension = lowered[file].rsplit('.').next().unwrap_or_default();
        !is_used[file] && DATA_EXTENSIONS.contains(&extension) && marker(&lowered[file]).is_none()
    };
    // Each input is indexed once for each folder of its path, with that folder left out, and once
    // with all its folders. An answer is looked up with its `answers` folder left out.
    let mut inputs: HashMap<(Option<usize>, String), Vec<usize>> = HashMap::new();
    for file in
        (0..paths.len()).filter(|&file| unanswered.contains_key(&file) || is_plain_data(file))
    {
        let path = &lowered[file];
        for depth in (0..folders(path).count()).map(Some).chain([None]) {
            inputs
                .entry((depth, key(path, depth)))
                .or_default()
                .push(file);
        }
    }
    let mut answers: Vec<(Role, usize)> = (0..paths.len())
        .filter(|&file| !is_used[file])
        .filter_map(|file| Some((marker(&lowered[file])?.0, file)))
        .collect();
    answers.sort();
    let mut taken = HashSet::new();
    for (_, answer) in answers {
        let path = &lowered[answer];
        let is_answers =
            |(_, folder): &(usize, &str)| matches!(role_of(folder), Some(Role::Answer(_)));
        let Some((depth, _)) = folders(path).enumerate().filter(is_answers).last() else {
            continue;
        };
        let matching = |skipped| inputs.get(&(skipped, key(path, Some(depth))));
        let candidates = [Some(depth), None].into_iter().filter_map(matching);
        if let [&input] = Vec::from_iter(candidates.flatten())[..]
            && taken.insert(input)
        {
            (is_used[input], is_used[answer]) = (true, true);
            match unanswered.get(&input) {
                Some(&index) => pairs[index].answer = Some(answer),
                None => pairs.push(Pair::new(paths, input, Some(answer))),
            }
        }
    }
}

fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.split('/').take(path.matches('/').count())
}

/// The path without its folder at depth `skipped`, and without the role words in its file name.
fn key(path: &str, skipped: Option<usize>) -> String {
    let mut name = file_name(path).to_owned();
    for word in words(&name).into_iter().rev() {
        let letters = &name[word.clone()];
        let is_extension = name[..word.start].ends_with('.')
            && (DATA_EXTENSIONS.contains(&letters) || ANSWER_EXTENSIONS.contains(&letters));
        if is_extension || role_of(letters).is_some() {
            name.replace_range(word, "");
        }
    }
    let kept = folders(path)
        .enumerate()
        .filter(|(depth, _)| Some(*depth) != skipped);
    let kept: Vec<&str> = kept.map(|(_, folder)| folder).collect();
    format!("{}/{}", kept.join("/"), name.trim_matches(['.', '_', '-']))
}
