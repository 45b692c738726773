// A draft is an input whose values are kept where the validator allows them.
//
// It is followed line by line. So if one line needs more or fewer values than it has, the later
// lines still keep their meaning.
#pragma once

#include <cstring>

#include "numbers.h"

namespace stress_testlib {

class Draft {
  public:
    void replace(const std::string &by) { text = &by, at = 0, end = by.size(); }

    bool is_over() const { return at >= end; }
    bool is_at_line_end() const { return is_over() || (*text)[at] == '\n'; }

    // Whether only one line is left, and `line` starts with it.
    bool ends_with_start_of(const std::string &line) const {
        return !is_over() && end - at <= line.size() &&
               line.compare(0, end - at - 1, *text, at, end - at - 1) == 0;
    }

    // The later lines no longer fit, as a count has changed.
    void drop_later_lines() { end = line_end(); }

    Choice::Kind take_word(std::string &word) {
        while (!is_over() && is_at_line_start() && is_at_line_end()) at++;
        while (!is_over() && (*text)[at] == ' ') at++;
        size_t length = 0;
        while (at + length < end && !std::strchr(" \n", (*text)[at + length])) length++;
        return length ? take(length, word) : Choice::MISSING;
    }

    Choice::Kind take_line(std::string &word) {
        return is_over() ? Choice::MISSING : take(line_end() - at, word);
    }

    Choice::Kind take_letter(std::string &word) {
        if (is_over()) return Choice::MISSING;
        Choice::Kind kind = take(1, word);
        return word[0] == LETTER_HOLE ? Choice::PUNCHED : kind;
    }

    // The validator has asked for exactly this letter. An empty line need not be in the draft.
    void pass(char letter) {
        if (is_over()) return;
        if ((*text)[at] == letter)
            at++;
        else if (letter == '\n' && !is_at_line_start())
            at = line_end() + 1;
    }

  private:
    const std::string *text = nullptr;
    size_t at = 0, end = 0;

    bool is_at_line_start() const { return at == 0 || (*text)[at - 1] == '\n'; }
    size_t line_end() const { return is_over() ? end : std::min(text->find('\n', at), end); }

    Choice::Kind take(size_t length, std::string &word) {
        word.assign(*text, at, length), at += length;
        return word.find(HOLE) == word.npos ? Choice::KEPT : Choice::PUNCHED;
    }
};

}  // namespace stress_testlib
