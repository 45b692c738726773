//! Pairs `answers/1.out` with `1.in` or `1.txt` in the folder above or in one beside it, whatever
//! that is called, if no other input fits.

use std::collections::{HashMap, HashSet};

use super::{ANSWER_EXTENSIONS, Pair, Role, file_name, marker, role_of, test_name, words};

const DATA_EXTENSIONS: [&str; 2] = ["txt", "dat"];

/// Gives answers to `pairs` that have none, and adds the inputs that only their answer shows to be
/// one. `lowered` is `paths` in lower case.
pub fn pair(paths: &[String], lowered: &[String], pairs: &mut Vec<Pair>, is_used: &mut [bool]) {
    let unanswered: HashMap<usize, usize> = (pairs.iter().enumerate())
        .filter(|(_, pair)| pair.answer.is_none())
        .map(|(place, pair)| (pair.input, place))
        .collect();
    let is_plain_data = |file: usize| {
        let extension = lowered[file].rsplit('.').next().unwrap_or_default();
        !is_used[file] && DATA_EXTENSIONS.contains(&extension) && marker(&lowered[file]).is_none()
    };
    // By the depth of the folder that stands where the answers' does, and by the rest of the path.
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
        let fitting = [Some(depth), None].map(|lost| inputs.get(&(lost, key(path, Some(depth)))));
        let fitting: Vec<usize> = fitting.into_iter().flatten().flatten().copied().collect();
        if let [input] = fitting[..]
            && taken.insert(input)
        {
            (is_used[input], is_used[answer]) = (true, true);
            match unanswered.get(&input) {
                Some(&place) => pairs[place].answer = Some(answer),
                None => pairs.push(Pair {
                    name: test_name(&paths[input]),
                    input,
                    answer: Some(answer),
                }),
            }
        }
    }
}

fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.split('/').take(path.matches('/').count())
}

/// The path without its folder at depth `lost`, and without the words that give its name a role.
fn key(path: &str, lost: Option<usize>) -> String {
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
        .filter(|(depth, _)| Some(*depth) != lost);
    let kept: Vec<&str> = kept.map(|(_, folder)| folder).collect();
    format!("{}/{}", kept.join("/"), name.trim_matches(['.', '_', '-']))
}
