// The part of testlib's interface that validators use. A validator that is built with it can check
// an input, and can also draw one: stream.cpp does both.
//
// It has the include guard of the real header, and is included first, so that one is skipped.
#ifndef _TESTLIB_H_
#define _TESTLIB_H_

// Validators rely on the standard headers that the real one includes.
#include <algorithm>
#include <cctype>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <functional>
#include <iostream>
#include <iterator>
#include <limits>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>

#include "calls.h"

// A default argument that gives the place of the call.
#if defined(__clang__)
#define STRESS_HERE \
    stress_testlib::Place { __builtin_LINE(), __builtin_COLUMN() }
#elif __cplusplus > 201703L && __GNUC__ >= 11
#include <source_location>
#define STRESS_HERE stress_testlib::Place(stress_testlib::place_of(std::source_location::current()))
namespace stress_testlib {
inline Place place_of(std::source_location at) { return {int(at.line()), int(at.column())}; }
}  // namespace stress_testlib
#else
#define STRESS_HERE stress_testlib::place_of(__builtin_LINE())
namespace stress_testlib {
inline Place place_of(int line) { return {line, 0}; }
}  // namespace stress_testlib
#endif
#define STRESS_AT stress_testlib::Place at = STRESS_HERE

// Declares `text`: the arguments after `last`, formatted as by printf.
#define STRESS_FORMAT(text, form, last)                            \
    va_list arguments;                                             \
    va_start(arguments, last);                                     \
    std::string text = stress_testlib::formatted(form, arguments); \
    va_end(arguments)

#define LF ((char)10)
#define CR ((char)13)
#define TAB ((char)9)
#define SPACE ((char)' ')
#define EOFC (255)
#define I64 "%lld"
#define U64 "%llu"
#define NORETURN [[noreturn]]

enum TResult { _ok, _wa, _pe, _fail, _dirt, _points, _unexpected_eof = 8 };

namespace stress_testlib {

inline std::string formatted(const char *form, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    std::string text(std::max(std::vsnprintf(nullptr, 0, form, again), 0), ' ');
    va_end(again);
    std::vsnprintf(&text[0], text.size() + 1, form, arguments);
    return text;
}

// A function with `...` has no default arguments, so its first argument notes the place.
template <class T>
struct Placed {
    template <class Given>
    Placed(const Given &given, STRESS_AT) : value(static_cast<T>(given)), place(at) {}
    T value;
    Place place;
};

inline std::string &argument(const std::string &option) {
    static std::map<std::string, std::string> values;
    return values[option];
}

}  // namespace stress_testlib

#define STRESS_RULES(kind)                                                                       \
    kind void ensuref(stress_testlib::Placed<bool> holds, const char *form, ...) {               \
        if (holds.value) return;                                                                 \
        STRESS_FORMAT(message, form, form);                                                      \
        stress_testlib::break_rule(holds.place, message.c_str());                                \
    }                                                                                            \
    NORETURN kind void quit(stress_testlib::Placed<TResult> result, const std::string &why) {    \
        stress_testlib::reject(result.place, why.c_str());                                       \
    }                                                                                            \
    NORETURN kind void quitf(stress_testlib::Placed<TResult> result, const char *form, ...) {    \
        STRESS_FORMAT(message, form, form);                                                      \
        stress_testlib::reject(result.place, message.c_str());                                   \
    }                                                                                            \
    kind void quitif(bool ends, stress_testlib::Placed<TResult> result, const char *form, ...) { \
        if (!ends) return;                                                                       \
        STRESS_FORMAT(message, form, form);                                                      \
        stress_testlib::reject(result.place, message.c_str());                                   \
    }                                                                                            \
    kind void __testlib_ensure(stress_testlib::Placed<bool> holds, const std::string &why) {     \
        if (!holds.value) stress_testlib::break_rule(holds.place, why.c_str());                  \
    }                                                                                            \
    kind void setTestCase(int) {}

STRESS_RULES(inline)
#define ensure(condition) ensuref(static_cast<bool>(condition), "%s must hold", #condition)
#define ensure_ext(condition) ensure(condition)

class pattern {
  public:
    pattern(std::string text) : text_(text) {}
    std::string src() const { return text_; }
    bool matches(const std::string &word) const {
        return stress_testlib::matches(text_.c_str(), word.data(), word.size());
    }

  private:
    friend struct InStream;
    std::string text_;
};

// `one` reads a number, and `many` reads some with a space between them.
#define STRESS_NUMBERS(Type, one, many, read, least, most)                                      \
    Type one(Type low, Type high, Name name = "", STRESS_AT) {                                  \
        return static_cast<Type>(stress_testlib::read);                                         \
    }                                                                                           \
    Type one(STRESS_AT) { return one((Type)least, (Type)most, "", at); }                        \
    std::vector<Type> many(int size, Type low, Type high, Name name = "", int = 1, STRESS_AT) { \
        return row<Type>(size, true, at, [&] { return one(low, high, name, at); });             \
    }                                                                                           \
    std::vector<Type> many(int size, int = 1, STRESS_AT) {                                      \
        return row<Type>(size, true, at, [&] { return one(at); });                              \
    }

#define STRESS_STRICT_REALS(one, many)                                                             \
    double one(double low, double high, int least, int most, Name name = "", STRESS_AT) {          \
        return stress_testlib::read_real({at, name.c_str()}, low, high, least, most);              \
    }                                                                                              \
    std::vector<double> many(int size, double low, double high, int least, int most,               \
                             Name name = "", int = 1, STRESS_AT) {                                 \
        return row<double>(size, true, at, [&] { return one(low, high, least, most, name, at); }); \
    }

// `Form` is a pattern, as a string or as an object.
#define STRESS_MATCHING(one, read, has_spaces, Form)                                        \
    std::string one(const Form &form, Name name = "", STRESS_AT) {                          \
        return copy(stress_testlib::read({at, name.c_str()}, source(form)));                \
    }                                                                                       \
    void one##To(std::string &result, const Form &form, Name name = "", STRESS_AT) {        \
        result = one(form, name, at);                                                       \
    }                                                                                       \
    std::vector<std::string> one##s(int size, const Form &form, Name name = "", int = 1,    \
                                    STRESS_AT) {                                            \
        return row<std::string>(size, has_spaces, at, [&] { return one(form, name, at); }); \
    }

#define STRESS_TEXTS(one, read, has_spaces)                                              \
    STRESS_MATCHING(one, read, has_spaces, std::string)                                  \
    STRESS_MATCHING(one, read, has_spaces, pattern)                                      \
    std::string one(STRESS_AT) { return copy(stress_testlib::read({at, ""}, nullptr)); } \
    void one##To(std::string &result, STRESS_AT) { result = one(at); }                   \
    std::vector<std::string> one##s(int size, int = 1, STRESS_AT) {                      \
        return row<std::string>(size, has_spaces, at, [&] { return one(at); });          \
    }

struct InStream {
  private:
    typedef const std::string &Name;
    typedef unsigned long long Unsigned;
    // The overloads for two unsigned bounds must not compete for other bounds.
    template <class T, class Result>
    using IfUnsigned = typename std::enable_if<std::is_same<T, Unsigned>::value, Result>::type;

    static const char *source(const std::string &form) { return form.c_str(); }
    static const char *source(const pattern &form) { return form.text_.c_str(); }
    static std::string copy(stress_testlib::Text text) { return {text.start, text.length}; }

    template <class T, class Read>
    static std::vector<T> row(int size, bool has_spaces, stress_testlib::Place at, Read read) {
        if (size < 0) stress_testlib::reject(at, "the length of a row is negative");
        std::vector<T> values;
        for (int i = 0; i < size; i++) {
            if (i > 0 && has_spaces) stress_testlib::read_exactly(at, ' ');
            values.push_back(read());
        }
        return values;
    }

  public:
    // These can be set, and change nothing.
    std::size_t maxFileSize, maxTokenLength, maxMessageLength;

    STRESS_RULES()
    STRESS_NUMBERS(int, readInt, readInts, read_integer({at, name.c_str()}, low, high), INT_MIN,
                   INT_MAX)
    STRESS_NUMBERS(int, readInteger, readIntegers, read_integer({at, name.c_str()}, low, high),
                   INT_MIN, INT_MAX)
    STRESS_NUMBERS(long long, readLong, readLongs, read_integer({at, name.c_str()}, low, high),
                   LLONG_MIN, LLONG_MAX)
    STRESS_NUMBERS(Unsigned, readUnsignedLong, readUnsignedLongs,
                   read_unsigned({at, name.c_str()}, low, high), 0, ULLONG_MAX)
    STRESS_NUMBERS(double, readDouble, readDoubles, read_real({at, name.c_str()}, low, high, 0, -1),
                   -HUGE_VAL, HUGE_VAL)
    STRESS_NUMBERS(double, readReal, readReals, read_real({at, name.c_str()}, low, high, 0, -1),
                   -HUGE_VAL, HUGE_VAL)
    STRESS_STRICT_REALS(readStrictDouble, readStrictDoubles)
    STRESS_STRICT_REALS(readStrictReal, readStrictReals)
    STRESS_TEXTS(readToken, read_word, true)
    STRESS_TEXTS(readWord, read_word, true)
    STRESS_TEXTS(readLine, read_line, false)
    STRESS_TEXTS(readString, read_line, false)

    template <class T>
    IfUnsigned<T, T> readLong(T low, T high, Name name = "", STRESS_AT) {
        return readUnsignedLong(low, high, name, at);
    }
    template <class T>
    IfUnsigned<T, std::vector<T>> readLongs(int size, T low, T high, Name name = "", int = 1,
                                            STRESS_AT) {
        return readUnsignedLongs(size, low, high, name, 1, at);
    }

    char readChar(char wanted, STRESS_AT) {
        return stress_testlib::read_exactly(at, wanted), wanted;
    }
    char readSpace(STRESS_AT) { return readChar(' ', at); }
    void readEoln(STRESS_AT) { readChar('\n', at); }
    void readEof(STRESS_AT) { stress_testlib::read_end(at); }

    char curChar(STRESS_AT) { return stress_testlib::peek(at); }
    char readChar(STRESS_AT) {
        char next = curChar(at);
        return stress_testlib::step(1), next;
    }
    char nextChar(STRESS_AT) { return readChar(at); }
    void skipChar(STRESS_AT) { readChar(at); }
    void unreadChar(char) { stress_testlib::step(-1); }
    void skipBlanks() { stress_testlib::skip_blanks(' '); }
    void nextLine(STRESS_AT) { readLine(at); }

    bool eof(STRESS_AT) { return stress_testlib::is_at_end(at); }
    bool seekEof(STRESS_AT) { return stress_testlib::skip_blanks('\n'), eof(at); }
    bool eoln(STRESS_AT) { return stress_testlib::is_at_line_end(at) && (readEoln(at), true); }
};

struct Validator {
    std::string testset() const { return stress_testlib::argument("--testset"); }
    std::string group() const { return stress_testlib::argument("--group"); }
};

// Neither has any state, so each source file can have its own.
static InStream inf __attribute__((unused));
static Validator validator __attribute__((unused));

// These are inlined, so that the frame is that of `main`.
__attribute__((always_inline)) inline void registerValidation() {
    stress_testlib::start(__builtin_frame_address(0));
}
__attribute__((always_inline)) inline void registerValidation(int count, char *words[]) {
    for (int i = 1; i + 1 < count; i++) stress_testlib::argument(words[i]) = words[i + 1];
    registerValidation();
}
inline std::string getTestset() { return Validator().testset(); }
inline std::string getGroup() { return Validator().group(); }
inline void unsetTestCase() {}
inline void addFeature(const std::string &) {}
inline void feature(const std::string &) {}

// C++20 has `std::format`. This is the better match for a string and printf's arguments.
template <class... Arguments>
std::string format(const char *form, Arguments &&...arguments) {
    struct Printer {
        static std::string print(const char *form, ...) {
            STRESS_FORMAT(text, form, form);
            return text;
        }
    };
    return Printer::print(form, arguments...);
}
template <class... Arguments>
std::string format(const std::string form, Arguments &&...arguments) {
    return ::format(form.c_str(), arguments...);
}

template <class T>
std::string vtos(const T &value) {
    std::ostringstream text;
    text << value;
    return text.str();
}
template <class T>
std::string toString(const T &value) {
    return vtos(value);
}

template <class C>
bool isBlanks(C letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}
template <class C>
bool isEoln(C letter) {
    return letter == '\n' || letter == '\r';
}

inline std::string compress(const std::string &text) {
    return text.size() <= 64 ? text : text.substr(0, 61) + "...";
}
inline std::string englishEnding(int number) {
    const char *endings[] = {"th", "st", "nd", "rd"};
    return endings[number % 100 / 10 == 1 || number % 10 > 3 || number < 0 ? 0 : number % 10];
}
inline std::string trim(const std::string &text) {
    std::size_t first = text.find_first_not_of(" \n\r\t");
    if (first == text.npos) return "";
    return text.substr(first, text.find_last_not_of(" \n\r\t") + 1 - first);
}
inline std::string upperCase(std::string text) {
    for (char &letter : text) letter = char(std::toupper((unsigned char)letter));
    return text;
}
inline std::string lowerCase(std::string text) {
    for (char &letter : text) letter = char(std::tolower((unsigned char)letter));
    return text;
}

// `split` keeps empty parts, and `tokenize` does not.
inline std::vector<std::string> split(const std::string &text, const std::string &separators) {
    std::vector<std::string> parts(1);
    for (char letter : text) {
        if (separators.find(letter) == text.npos)
            parts.back() += letter;
        else
            parts.emplace_back();
    }
    return parts;
}
inline std::vector<std::string> split(const std::string &text, char separator) {
    return ::split(text, std::string(1, separator));
}
inline std::vector<std::string> tokenize(const std::string &text, const std::string &separators) {
    std::vector<std::string> parts = ::split(text, separators);
    parts.erase(std::remove(parts.begin(), parts.end(), ""), parts.end());
    return parts;
}
inline std::vector<std::string> tokenize(const std::string &text, char separator) {
    return ::tokenize(text, std::string(1, separator));
}

#endif
