// The reading calls. Each parses the text strictly, as the real testlib does. While an input is
// drawn, the call first adds what it is about to read.

#include <cerrno>
#include <cmath>
#include <cstdint>

#include "session.h"

namespace stress_testlib {
namespace {

constexpr char END_OF_FILE = char(255);
// A real number with no bounds is drawn within this.
constexpr double USUAL_REAL = 1e9;
// A real number is drawn as an integer in units of its last digit, which must fit into this.
constexpr double MAX_UNITS = 9e18;
// A deeper call is probably in a recursion.
constexpr int MAX_CALLERS = 8;

// What the validator has been told about the text that is not drawn yet.
enum Promise { BLANK = 1, NO_BLANK = 2, NO_LINE_END = 4, MORE = 8, NO_MORE = 16 };
int promises = 0;

void *main_frame = nullptr;

bool is_blank(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

u64 key_of(Place place) { return Rng::mix(u64(place.line) << 32 | unsigned(place.column)); }

// A function that checks several sites has a rule for each.
u64 rule_at(Place place) {
    const Site *last = Session::get().last_site;
    return key_of(place) + (last ? last->key : 0);
}

[[noreturn]] void refuse(Place place, const std::string &message) {
    Session::get().stop(Session::BAD_READ, place.line, message);
}

std::string shown(const std::string &word) {
    return "`" + word.substr(0, 40) + (word.size() > 40 ? "...`" : "`");
}

std::string title(Call call) { return *call.name ? call.name : "the value"; }

void append(Session &run, Place place, const std::string &more) {
    if (more.empty()) return;
    int broken =
        NO_MORE | (is_blank(more[0]) ? NO_BLANK : BLANK) | (more[0] == '\n' ? NO_LINE_END : 0);
    if (promises & broken) refuse(place, "this call cannot follow the one before it");
    promises = 0, run.text += more;
}

void advance(Session &run, size_t length) {
    for (; length > 0; length--) run.line += run.text[run.at++] == '\n';
}

// A loop that the input ends: whether it has had all its rounds.
bool is_loop_over(Session &run, Site &loop, bool is_draft_over) {
    run.sites.enter(loop, run.line);
    Range rounds = run.numbers.narrowed(loop, {0, INT_MAX});
    if (loop.memory.index < rounds.low || loop.memory.index >= rounds.high)
        return loop.memory.index >= rounds.high;
    if (!is_draft_over || run.request.mode == Request::EDIT) return is_draft_over;
    run.numbers.rng = run.numbers.of_block(loop);
    return loop.memory.index >= run.numbers.size(loop, rounds, Choice::MISSING);
}

// Before a site that starts each round of a loop, the line that ends the input may be due.
void end_if_due(Session &run, const Site &site) {
    const Trick *ending = run.numbers.trick(site, Trick::ENDING);
    if (!ending) return;
    Site &loop = run.sites.all[ending->site];
    bool is_drafted = run.draft.ends_with_start_of(ending->text);
    bool is_over = is_loop_over(run, loop, run.draft.is_over());
    if (is_over && run.draws()) run.draft.replace(ending->text);
    run.record(loop, run.at, loop.memory.index, {0, INT_MAX});
    if (is_over || is_drafted) run.numbers.uses_tricks = false, loop.memory.index = 0;
}

// A hash of the calls that lead from `main` to here. The validator is built with frame pointers.
__attribute__((noinline)) u64 callers() {
    u64 hash = 0;
#if (defined(__x86_64__) || defined(__aarch64__)) && !defined(_WIN32)
    // A frame starts with the frame of its caller, and the address to return to.
    void **frame = static_cast<void **>(__builtin_frame_address(0));
    for (int depth = 0; depth < MAX_CALLERS && frame < main_frame; depth++) {
        hash = Rng::mix(hash + (uintptr_t(frame[1]) - uintptr_t(&callers)));
        if (frame[0] <= frame) break;
        frame = static_cast<void **>(frame[0]);
    }
#endif
    return hash;
}

// One call may read different things under different names. Digits in a name are only an index.
Site &enter(Session &run, Call call, Site::Kind kind) {
    u64 key = key_of(call.place) + kind + (run.request.tells_callers_apart ? callers() : 0);
    for (const char *letter = call.name; *letter; letter++)
        if (*letter < '0' || *letter > '9') key = key * 1099511628211 + (unsigned char)*letter;
    Site &site = run.sites.with_key(key);
    end_if_due(run, site);
    run.sites.enter(site, run.line);
    run.is_number = kind == Site::INTEGER;
    return site;
}

std::string take_token(Session &run, Call call) {
    size_t end = run.at;
    while (end < run.text.size() && !is_blank(run.text[end])) end++;
    if (end == run.at)
        refuse(call.place, title(call) + (end == run.text.size()
                                              ? " is missing"
                                              : " has white space before it, or is missing"));
    std::string token = run.text.substr(run.at, end - run.at);
    run.at = end;
    if (run.draws()) promises |= BLANK;
    return token;
}

bool are_digits(const std::string &text) {
    return !text.empty() && text.find_first_not_of("0123456789") == text.npos;
}

// No plus sign, no zeros in front, and no `-0`.
bool is_integer(const std::string &token) {
    size_t sign = token[0] == '-';
    return token.size() > sign && (token[sign] != '0' || token.size() == 1) &&
           std::all_of(token.begin() + sign, token.end(),
                       [](char digit) { return digit >= '0' && digit <= '9'; });
}

template <class T>
[[noreturn]] void refuse_value(Call call, const std::string &token, T low, T high) {
    using std::to_string;
    refuse(call.place, title(call) + " is " + shown(token) + ", but must be from " +
                           to_string(low) + " to " + to_string(high));
}

// `parse` gives the value of a word in the draft.
template <class Parse>
i64 draw_number(Session &run, Site &site, Call call, Range allowed, std::string &drafted,
                Parse parse) {
    if (allowed.low > allowed.high)
        refuse(call.place, title(call) + " must be from " + std::to_string(allowed.low) + " to " +
                               std::to_string(allowed.high));
    Choice::Kind kind = run.draft.take_word(drafted);
    if (kind == Choice::KEPT && drafted.find(LETTER_HOLE) != drafted.npos) kind = Choice::PUNCHED;
    run.numbers.begin(site, kind == Choice::PUNCHED);
    Choice choice{kind, kind == Choice::KEPT ? parse(drafted.c_str()) : 0};
    i64 value = run.numbers.number(site, allowed, choice);
    bool is_changed = kind == Choice::PUNCHED || (kind == Choice::KEPT && value != choice.value);
    if (site.is_size && is_changed && run.request.mode == Request::DRAW)
        run.draft.drop_later_lines();
    if (kind != Choice::KEPT || is_changed) drafted.clear();
    return value;
}

// `write` gives the text of a value that was drawn.
template <class Parse, class Write>
std::string take_integer(Session &run, Site &site, Call call, Range allowed, Parse parse,
                         Write write) {
    if (!site.is_described) run.describe(site, Site::INTEGER, call, 0, "");
    if (run.draws()) {
        std::string drafted;
        i64 value = draw_number(run, site, call, allowed, drafted, parse);
        append(run, call.place, write(value, drafted));
    }
    std::string token = take_token(run, call);
    if (!is_integer(token))
        refuse(call.place, title(call) + " is " + shown(token) + ", but must be an integer");
    errno = 0;
    return token;
}

// With `most_digits` below 0, an exponent and a plus sign are allowed too.
bool is_real(const std::string &token, int least_digits, int most_digits) {
    char *end;
    double value = std::strtod(token.c_str(), &end);
    if (*end || token.find_first_not_of("0123456789.eE+-") != token.npos) return false;
    if (most_digits < 0) return true;
    size_t sign = token[0] == '-', point = std::min(token.find('.'), token.size());
    std::string whole = token.substr(sign, point - sign),
                fraction = token.substr(std::min(point + 1, token.size()));
    return are_digits(whole) && is_integer(whole) &&
           (point == token.size() || are_digits(fraction)) &&
           Range{least_digits, most_digits}.has(fraction.size()) && (!sign || value < 0);
}

std::string with_point(i64 units, int decimals, int least_digits) {
    std::string digits = std::to_string(std::llabs(units));
    digits.insert(0, std::max(decimals + 1 - int(digits.size()), 0), '0');
    for (; decimals < least_digits; decimals++) digits += '0';
    if (decimals) digits.insert(digits.size() - decimals, ".");
    return (units < 0 ? "-" : "") + digits;
}

const Pattern &pattern_of(Place place, const char *source) {
    const Pattern &pattern = Pattern::of(source);
    if (pattern.forms.empty()) refuse(place, "the pattern " + shown(source) + " cannot be parsed");
    return pattern;
}

Text read_text(Call call, const char *source, Site::Kind kind) {
    Session &run = Session::get();
    Site &site = enter(run, call, kind);
    const Pattern &pattern = pattern_of(call.place, source ? source : "[^]*");
    if (!site.is_described) {
        std::bitset<256> has;
        for (const Form &form : pattern.forms)
            for (const Part &part : form) has |= part.has;
        has[' '] = has[' '] && kind == Site::LINE;
        run.describe(site, kind, call, 0, drawable(has));
    }
    const size_t start = run.at;
    if (run.draws()) {
        std::string drafted;
        Choice::Kind choice =
            kind == Site::LINE ? run.draft.take_line(drafted) : run.draft.take_word(drafted);
        run.numbers.begin(site, choice == Choice::PUNCHED);
        append(run, call.place, run.words.word(site, pattern, kind == Site::LINE, choice, drafted));
    }
    if (kind == Site::LINE)
        run.at = std::min(run.text.find('\n', start), run.text.size());
    else
        take_token(run, call);
    const size_t length = run.at - start;
    run.record(site, start, length, {pattern.least, pattern.most});
    // The real testlib takes this byte for the end of the file.
    if (std::memchr(run.text.data() + start, END_OF_FILE, length))
        refuse(call.place, title(call) + " has the byte 255");
    if (!pattern.matches(run.text.data() + start, length))
        refuse(call.place, title(call) + " is " + shown(run.text.substr(start, length)) +
                               ", but must match " + shown(source));
    if (kind == Site::LINE) read_exactly(call.place, '\n');
    return {run.text.data() + start, length};
}

// Answers whether the input, or the line, ends here.
bool asks_for_end(Place place, bool is_line) {
    Session &run = Session::get();
    Call call{place, is_line ? "eoln" : "eof"};
    Site &loop = enter(run, call, Site::LOOP);
    if (!loop.is_described) run.describe(loop, Site::LOOP, call, 0, "");
    bool ends = is_line ? run.text[run.at] == '\n' : run.at == run.text.size();
    if (run.draws()) {
        if (promises & (is_line ? NO_LINE_END | NO_BLANK | NO_MORE : MORE))
            ends = false;
        else
            ends =
                promises & NO_MORE ||
                is_loop_over(run, loop, is_line ? run.draft.is_at_line_end() : run.draft.is_over());
        if (!is_line)
            promises |= ends ? NO_MORE : MORE;
        else if (!ends)
            promises |= NO_LINE_END;
    }
    run.record(loop, run.at, loop.memory.index, {0, INT_MAX});
    if (ends) loop.memory.index = 0;
    return ends;
}

}  // namespace

void start(void *frame_of_main) {
    main_frame = frame_of_main;
    Session::get();
    // The real testlib also rejects an input whose end was never read.
    std::atexit([] {
        if (!Session::get().has_read_end)
            Session::get().stop(Session::BAD_READ, 0, "the validator ends without inf.readEof()");
    });
}

long long read_integer(Call call, long long low, long long high) {
    Session &run = Session::get();
    Site &site = enter(run, call, Site::INTEGER);
    auto parse = [](const char *word) { return std::strtoll(word, nullptr, 10); };
    auto write = [](i64 value, const std::string &) { return std::to_string(value); };
    std::string token = take_integer(run, site, call, {low, high}, parse, write);
    i64 value = parse(token.c_str());
    if (errno || value < low || value > high) refuse_value(call, token, low, high);
    run.record(site, run.at - token.size(), value, {low, high});
    return value;
}

unsigned long long read_unsigned(Call call, unsigned long long low, unsigned long long high) {
    Session &run = Session::get();
    Site &site = enter(run, call, Site::INTEGER);
    // It is drawn as a signed number. From 2^62 on, each of those stands for three values.
    constexpr u64 EXACT = 1ULL << 62;
    auto as_signed = [](u64 value) {
        return i64(value < EXACT ? value : EXACT + (value - EXACT) / 3);
    };
    auto parse = [&](const char *word) {
        return word[0] == '-' ? 0 : as_signed(std::strtoull(word, nullptr, 10));
    };
    auto write = [&](u64 drawn, const std::string &kept) {
        u64 value = drawn < EXACT ? drawn : EXACT + (drawn - EXACT) * 3;
        if (i64(drawn) == as_signed(high)) value = high;
        if (!kept.empty() && kept[0] != '-') value = std::strtoull(kept.c_str(), nullptr, 10);
        return std::to_string(std::max(low, std::min(high, value)));
    };
    std::string token =
        take_integer(run, site, call, {as_signed(low), as_signed(high)}, parse, write);
    u64 value = std::strtoull(token.c_str(), nullptr, 10);
    if (errno || token[0] == '-' || value < low || value > high)
        refuse_value(call, token, low, high);
    run.record(site, run.at - token.size(), as_signed(value), {as_signed(low), as_signed(high)});
    return value;
}

double read_real(Call call, double low, double high, int least_digits, int most_digits) {
    Session &run = Session::get();
    Site &site = enter(run, call, Site::REAL);
    const double bottom = std::isinf(low) ? -USUAL_REAL : low,
                 top = std::isinf(high) ? USUAL_REAL : high;
    auto in_units = [](double value, int decimals) {
        return std::max(-MAX_UNITS, std::min(MAX_UNITS, value * std::pow(10, decimals)));
    };
    int decimals = most_digits < 0 ? 2 : std::min(most_digits, std::max(least_digits, 2));
    while (decimals < (most_digits < 0 ? 12 : most_digits) &&
           in_units(top - bottom, decimals) < 100)
        decimals++;
    while (decimals > 0 && in_units(std::max(-bottom, top), decimals) == MAX_UNITS) decimals--;
    const Range allowed{i64(std::ceil(in_units(bottom, decimals) - 1e-6)),
                        i64(std::floor(in_units(top, decimals) + 1e-6))};
    auto parse = [&](const char *word) {
        return std::llround(in_units(std::atof(word), decimals));
    };
    if (!site.is_described) run.describe(site, Site::REAL, call, decimals, "");
    if (run.draws()) {
        std::string drafted;
        i64 units = draw_number(run, site, call, allowed, drafted, parse);
        bool is_kept = !drafted.empty() && is_real(drafted, least_digits, most_digits);
        append(run, call.place, is_kept ? drafted : with_point(units, decimals, least_digits));
    }
    std::string token = take_token(run, call);
    if (!is_real(token, least_digits, most_digits))
        refuse(call.place, title(call) + " is " + shown(token) +
                               ", which is not a real number in the required notation");
    double value = std::atof(token.c_str());
    if (value < low || value > high) refuse_value(call, token, low, high);
    run.record(site, run.at - token.size(), parse(token.c_str()), allowed);
    return value;
}

Text read_word(Call call, const char *pattern) { return read_text(call, pattern, Site::WORD); }

Text read_line(Call call, const char *pattern) { return read_text(call, pattern, Site::LINE); }

void read_exactly(Place place, char wanted) {
    Session &run = Session::get();
    if (run.draws()) run.draft.pass(wanted), append(run, place, std::string(1, wanted));
    if (wanted == '\n') run.numbers.uses_tricks = true;
    if (run.at == run.text.size() || run.text[run.at] != wanted) {
        std::string name = wanted == '\n'  ? "the end of the line"
                           : wanted == ' ' ? "a space"
                                           : shown(std::string(1, wanted));
        refuse(place, name + " must come next");
    }
    advance(run, 1);
}

void read_end(Place place) {
    Session &run = Session::get();
    if (run.at < run.text.size() || promises & MORE) refuse(place, "the input must end here");
    promises |= NO_MORE, run.has_read_end = true;
}

char peek(Place place) {
    Session &run = Session::get();
    if (run.draws() && !(promises & NO_MORE)) {
        Call call{place, "readChar"};
        Site &site = enter(run, call, Site::LETTER);
        const Pattern &any = Pattern::of("[^]");
        if (!site.is_described) run.describe(site, Site::LETTER, call, 0, any.forms[0][0].letters);
        std::string letter;
        Choice::Kind choice = run.draft.take_letter(letter);
        run.numbers.begin(site, choice == Choice::PUNCHED);
        // A validator that reads letter by letter waits for a separator.
        bool is_due = choice != Choice::KEPT &&
                      (promises & BLANK || (!(promises & NO_BLANK) && !site.trick(Trick::LIKE) &&
                                            run.numbers.rng.one_in(4)));
        if (is_due)
            letter = run.numbers.rng.one_in(2) || promises & NO_LINE_END ? " " : "\n";
        else if (choice != Choice::KEPT)
            letter = run.words.word(site, any, false, choice, "");
        append(run, place, letter);
        run.at++, run.record(site, run.at - 1, 1, {1, 1}), run.at--;
    }
    return run.at < run.text.size() ? run.text[run.at] : END_OF_FILE;
}

void step(int distance) {
    Session &run = Session::get();
    // Reading the end of the file does not move, so neither does putting it back.
    static bool is_past_end = false;
    if (distance > 0 && !(is_past_end = run.at == run.text.size())) advance(run, 1);
    if (distance < 0 && !is_past_end && run.at > 0) run.line -= run.text[--run.at] == '\n';
    is_past_end &= distance > 0;
}

void skip_blanks(char usual) {
    Session &run = Session::get();
    if (run.draws() && promises & BLANK && !(promises & NO_MORE)) {
        bool ends_line = run.draft.is_over() ? usual == '\n' : run.draft.is_at_line_end();
        read_exactly({}, ends_line && !(promises & NO_LINE_END) ? '\n' : ' ');
    }
    while (run.at < run.text.size() && is_blank(run.text[run.at])) advance(run, 1);
    if (run.draws()) promises |= NO_BLANK;
}

bool is_at_end(Place place) { return asks_for_end(place, false); }

bool is_at_line_end(Place place) { return asks_for_end(place, true); }

bool matches(const char *pattern, const char *text, std::size_t length) {
    return pattern_of({}, pattern).matches(text, length);
}

void break_rule(Place place, const char *message) {
    Session::get().fail(rule_at(place), place.line, message);
}

void reject(Place place, const char *message) {
    Session::get().stop(rule_at(place), place.line, message);
}

}  // namespace stress_testlib
