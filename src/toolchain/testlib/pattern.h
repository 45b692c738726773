// testlib's patterns, such as `[a-z]{1,10}` or `push|pop`.
//
// They are not regular expressions. A space is ignored unless it has a backslash, a dot is only a
// dot, and a repeat takes all the letters that it can and never gives one back.
#pragma once

#include <algorithm>
#include <bitset>
#include <cctype>
#include <climits>
#include <cstdlib>
#include <string>
#include <unordered_map>
#include <vector>

namespace stress_testlib {

// Some letters of one class.
struct Part {
    std::bitset<256> has;
    // Those that may be drawn. The simplest is first, and a space is last.
    std::string letters;
    long long least = 1, most = 1;
};

// One alternative of a pattern.
using Form = std::vector<Part>;

inline long long least_length(const Form &form) {
    long long length = 0;
    for (const Part &part : form) length += part.least;
    return length;
}

// INT_MAX if there is no limit.
inline long long most_length(const Form &form) {
    long long length = 0;
    for (const Part &part : form) length += part.most;
    return std::min<long long>(length, INT_MAX);
}

// Printable letters are preferred. A class of almost all letters starts with digits, and not marks.
inline std::string drawable(const std::bitset<256> &has) {
    std::string letters;
    for (int code = '!'; code <= '~'; code++)
        if (has[code]) letters += char(code);
    bool is_wide = letters.size() > 64;
    auto comes_first = [&](char letter) { return is_wide ? std::isalnum(letter) : letter == '.'; };
    std::stable_partition(letters.begin(), letters.end(), comes_first);
    if (has[' ']) letters += ' ';
    for (int code = 128; code < 255 && letters.empty(); code++)
        if (has[code]) letters += char(code);
    return letters;
}

class Pattern {
  public:
    std::vector<Form> forms;
    long long least = INT_MAX, most = 0;

    // A pattern that cannot be parsed has no forms.
    static const Pattern &of(const std::string &source) {
        static std::unordered_map<std::string, Pattern> known;
        auto found = known.find(source);
        return (found != known.end() ? found : known.emplace(source, Pattern(source)).first)
            ->second;
    }

    bool matches(const char *text, size_t length) const {
        for (const Form &form : forms) {
            size_t at = 0;
            bool fits = true;
            for (const Part &part : form) {
                size_t start = at, end = std::min<size_t>(length, at + part.most);
                while (at < end && part.has[(unsigned char)text[at]]) at++;
                fits = fits && (long long)(at - start) >= part.least;
            }
            if (fits && at == length) return true;
        }
        return false;
    }
    bool matches(const std::string &text) const { return matches(text.data(), text.size()); }

  private:
    // A letter after a backslash has this added, so that it is never taken for syntax.
    static constexpr int ESCAPED = 256;
    std::vector<int> symbols;
    size_t at = 0;
    bool is_broken = false;

    explicit Pattern(const std::string &source) {
        for (size_t i = 0; i < source.size(); i++) {
            bool is_escaped = source[i] == '\\' && i + 1 < source.size();
            if (is_escaped)
                symbols.push_back(ESCAPED + (unsigned char)source[++i]);
            else if (source[i] != ' ')
                symbols.push_back((unsigned char)source[i]);
        }
        forms = alternatives();
        if (is_broken || at < symbols.size()) forms.clear();
        for (const Form &form : forms) {
            least = std::min(least, least_length(form));
            most = std::max(most, most_length(form));
        }
    }

    bool is_next(int symbol) const { return at < symbols.size() && symbols[at] == symbol; }
    bool take(int symbol) { return is_next(symbol) && ++at; }
    int letter() { return (is_broken |= at == symbols.size()) ? 0 : symbols[at++] % ESCAPED; }

    // A group is the rest of its alternative. It cannot be repeated.
    bool is_group_next() const {
        int depth = 0;
        for (size_t i = at; is_next('(') && i < symbols.size(); i++) {
            depth += (symbols[i] == '(') - (symbols[i] == ')');
            if (depth == 0)
                return i + 1 == symbols.size() || symbols[i + 1] == '|' || symbols[i + 1] == ')';
        }
        return false;
    }

    std::vector<Form> alternatives(bool is_in_group = false) {
        std::vector<Form> all;
        do {
            Form start;
            std::vector<Form> ends(1);
            while (at < symbols.size() && !is_broken && !is_next('|') &&
                   !(is_in_group && is_next(')'))) {
                if (is_group_next() && take('('))
                    ends = alternatives(true), is_broken |= !take(')');
                else
                    start.push_back(part());
            }
            // Only the whole pattern may be empty.
            is_broken |= start.empty() && ends[0].empty() && !symbols.empty();
            for (const Form &end : ends) {
                all.push_back(start);
                all.back().insert(all.back().end(), end.begin(), end.end());
            }
        } while (take('|'));
        return all;
    }

    Part part() {
        Part part;
        if (take('[')) {
            bool is_negated = take('^');
            while (!is_broken && !take(']')) {
                int first = letter(), last = first;
                if (is_next('-') && at + 1 < symbols.size() && symbols[at + 1] != ']')
                    at++, last = letter();
                for (int code = first; code <= last; code++) part.has[code] = true;
            }
            if (is_negated) part.has.flip();
        } else {
            is_broken |= is_next('(') || is_next(')');
            part.has[letter()] = true;
        }
        part.letters = drawable(part.has);
        if (take('?'))
            part.least = 0;
        else if (take('*'))
            part.least = 0, part.most = INT_MAX;
        else if (take('+'))
            part.most = INT_MAX;
        else if (take('{')) {
            part.least = part.most = number();
            if (take(',') && !is_next('}')) part.most = number();
            is_broken |= !take('}') || part.least > part.most;
        }
        return part;
    }

    long long number() {
        std::string digits;
        while (at < symbols.size() && symbols[at] >= '0' && symbols[at] <= '9')
            digits += char(symbols[at++]);
        is_broken |= digits.empty();
        return std::min<long long>(std::atoll(digits.c_str()), INT_MAX);
    }
};

}  // namespace stress_testlib
