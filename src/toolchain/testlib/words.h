// Chooses words and lines that match a pattern.
#pragma once

#include "numbers.h"
#include "pattern.h"

namespace stress_testlib {

class Words {
  public:
    Words(const Request &request, Sites &sites, Numbers &numbers)
        : request(request), sites(sites), numbers(numbers), rng(numbers.rng) {}

    // `draft` is the word to keep, as far as that is possible. The result may not match `pattern`.
    std::string word(Site &site, const Pattern &pattern, bool has_spaces, Choice::Kind kind,
                     const std::string &draft) {
        const Trick *like = numbers.trick(site, Trick::LIKE),
                    *member = numbers.trick(site, Trick::MEMBER);
        const Pattern &shape = like ? Pattern::of(like->text) : pattern;
        Range lengths = numbers.narrowed(site, {std::max<i64>(pattern.least, !has_spaces),
                                                std::max<i64>(pattern.most, !has_spaces)});
        const bool is_distinct = numbers.trick(site, Trick::DISTINCT);
        auto is_good = [&](const std::string &word) {
            return lengths.has(word.size()) && pattern.matches(word) &&
                   (!like || shape.matches(word)) && word.find(LETTER_HOLE) == word.npos &&
                   !(is_distinct && site.memory.distinct_words.count(word));
        };
        const std::vector<std::string> &known =
            sites.all[member ? member->site : site.number].memory.words;
        std::string word = draft;
        if (member && kind != Choice::KEPT && !known.empty()) {
            word = known[rng.up_to(known.size() - 1)];
        } else if (kind != Choice::KEPT || !is_good(word)) {
            for (int attempt = 0; attempt < MAX_TRIES; attempt++) {
                const Form &form =
                    choose_form(shape, lengths, attempt ? Choice::PUNCHED : kind, draft);
                Range range = lengths;
                range.raise(least_length(form)), range.lower(most_length(form));
                bool is_mended = kind == Choice::KEPT && attempt == 0;
                // Few short words are left if many must be distinct.
                i64 length =
                    is_mended ? draft.size() : numbers.size(site, range, kind) + attempt / 4;
                length = std::min<u64>(range.clamp(length), request.max_work);
                word =
                    spell(site, form, length, has_spaces, attempt ? Choice::PUNCHED : kind, draft);
                if (is_good(word)) break;
            }
        }
        if (is_distinct) site.memory.distinct_words.insert(word);
        if (site.is_remembered) site.memory.words.push_back(word);
        return word;
    }

  private:
    static constexpr int MAX_TRIES = 32;
    const Request &request;
    Sites &sites;
    Numbers &numbers;
    Rng &rng;

    const Form &choose_form(const Pattern &shape, Range lengths, Choice::Kind kind,
                            const std::string &draft) {
        const std::vector<Form> &forms = shape.forms;
        if (forms.size() == 1) return forms[0];
        size_t first = rng.up_to(forms.size() - 1);
        if (kind == Choice::MISSING && request.mode == Request::EDIT) first = 0;
        if (kind == Choice::KEPT) lengths.raise(draft.size()), lengths.lower(draft.size());
        for (size_t i = 0; i < forms.size(); i++) {
            const Form &form = forms[(first + i) % forms.size()];
            if (least_length(form) <= lengths.high && lengths.low <= most_length(form)) return form;
        }
        return forms[first];
    }

    // How a word is spelled when the site's way has broken a rule.
    Way other_way(i64 letters) {
        Way way(Way::LOW, ULLONG_MAX);
        if (rng.one_in(2)) return way;
        way.kind = rng.one_in(4) ? Way::RAMP : Way::ANY_OF;
        way.values.assign(1 + rng.up_to(8), rng.one_in(2) ? 0 : rng.up_to(letters - 1));
        for (u64 others = rng.up_to(3); others > 0; others--)
            way.values.push_back(rng.up_to(letters - 1));
        return way;
    }

    std::string spell(Site &site, const Form &form, i64 length, bool has_spaces, Choice::Kind kind,
                      const std::string &draft) {
        std::string word;
        i64 spare = length - least_length(form), room = 0;
        for (const Part &part : form) room += part.most - part.least;
        for (const Part &part : form) {
            i64 own = part.most - part.least;
            room -= own;
            i64 extra = spare <= 0 ? 0
                                   : rng.within({std::min(own, std::max(spare - room, 0LL)),
                                                 std::min(own, spare)});
            spare -= extra;
            std::string letters = common_letters(site, part.letters, has_spaces);
            if (letters.empty()) continue;
            const Range range{0, i64(letters.size()) - 1};
            const Way other = kind == Choice::MISSING ? Way() : other_way(letters.size());
            const Way &way = kind == Choice::MISSING ? site.way : other;
            for (i64 i = 0, count = part.least + extra; i < count; i++) {
                char kept = kind == Choice::KEPT && word.size() < draft.size() ? draft[word.size()]
                                                                               : LETTER_HOLE;
                if (kept != LETTER_HOLE && part.has[(unsigned char)kept])
                    word += kept;
                else if (kind != Choice::PUNCHED && request.mode == Request::EDIT)
                    word += letters[0];
                else if (kind == Choice::KEPT)
                    word += part.letters[rng.up_to(part.letters.size() - 1 -
                                                   (!has_spaces && part.has[' ']))];
                else if (way.kind == Way::WINDING)
                    word += letters[range.clamp(is_wall(site.memory.index, i, count))];
                // A word of one letter is a value in a column, like a number.
                else if (length == 1)
                    word +=
                        letters[numbers.pick(way, range, site.memory.index, site.memory.expected)];
                else
                    word += letters[numbers.pick(way, range, i, count)];
            }
            if (form.size() == 1 && kind != Choice::KEPT) arrange(site, letters, word);
        }
        return word;
    }

    // Every other row is a wall, with a gap at its left or its right end in turn.
    static bool is_wall(i64 row, i64 column, i64 width) {
        return row % 2 == 1 && column != (row % 4 == 1 ? width - 1 : 0);
    }

    std::string common_letters(const Site &site, std::string letters, bool has_spaces) const {
        if (!has_spaces && !letters.empty() && letters.back() == ' ') letters.pop_back();
        for (const Trick &trick : site.tricks) {
            size_t place = trick.kind == Trick::RARE ? letters.find(trick.text) : letters.npos;
            if (place != letters.npos && letters.size() > 1) letters.erase(place, 1);
        }
        return letters;
    }

    // Applies the tricks that are about the order of letters.
    void arrange(Site &site, std::string letters, std::string &word) {
        if (numbers.trick(site, Trick::DISTINCT_LETTERS)) {
            rng.shuffle(letters);
            word.replace(0, letters.size(), letters, 0, word.size());
        }
        if (numbers.trick(site, Trick::BALANCED) && letters.size() > 1)
            for (size_t i = 0, depth = 0; i < word.size(); i++) {
                bool opens = depth == 0 || (word[i] == letters[0] && depth + 1 < word.size() - i);
                word[i] = letters[!opens], depth += opens ? 1 : -1;
            }
        if (!numbers.trick(site, Trick::RARE) || word.empty()) return;
        Memory &memory = site.memory;
        if (memory.marks.empty()) place_marks(site, memory.expected * word.size());
        for (auto mark = memory.marks.lower_bound(memory.sum); mark != memory.marks.end(); ++mark) {
            if (mark->first - memory.sum >= i64(word.size())) break;
            word[mark->first - memory.sum] = mark->second;
        }
    }

    // Two marks are often a start and a goal, so they are sometimes as far apart as can be.
    void place_marks(Site &site, i64 cells) {
        Rng rng = numbers.of_block(site);
        std::map<i64, char> &marks = site.memory.marks;
        const bool are_apart = request.order != Request::SHUFFLED;
        for (const Trick &trick : site.tricks) {
            if (trick.kind != Trick::RARE) continue;
            for (i64 left = rng.within({trick.first, trick.second});
                 left > 0 && i64(marks.size()) < cells; left--) {
                i64 place = are_apart && marks.size() < 2 ? marks.size() * (cells - 1)
                                                          : rng.up_to(cells - 1);
                while (!marks.emplace(place, trick.text[0]).second) place = (place + 1) % cells;
            }
        }
    }
};

}  // namespace stress_testlib
