// A site is one reading call in the validator's source, with what it has read so far.
#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <unordered_map>

#include "wire.h"

namespace stress_testlib {

struct Range {
    i64 low, high;

    i64 clamp(i64 value) const { return std::max(low, std::min(high, value)); }
    bool has(i64 value) const { return low <= value && value <= high; }
    u64 width() const { return u64(high) - u64(low); }
    // Neither makes the range empty.
    void raise(i64 least) { low = clamp(least); }
    void lower(i64 most) { high = clamp(most); }
};

// These stop at the ends of the type.
inline i64 add(i64 left, i64 right) {
    i64 sum;
    return __builtin_add_overflow(left, right, &sum) ? (right < 0 ? LLONG_MIN : LLONG_MAX) : sum;
}
inline i64 multiply(i64 left, i64 right) {
    i64 product;
    if (!__builtin_mul_overflow(left, right, &product)) return product;
    return (left < 0) != (right < 0) ? LLONG_MIN : LLONG_MAX;
}
inline i64 subtract(i64 left, i64 right) { return add(left, multiply(right, -1)); }

// SplitMix64. It gives the same numbers with every compiler.
struct Rng {
    u64 state = 0;

    static u64 mix(u64 bits) {
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
        return bits ^ bits >> 31;
    }
    u64 next() { return mix(state += 0x9E3779B97F4A7C15); }
    u64 up_to(u64 most) { return most == ULLONG_MAX ? next() : next() % (most + 1); }
    i64 within(Range range) { return i64(range.low + up_to(range.width())); }
    bool one_in(u64 times) { return up_to(times - 1) == 0; }

    template <class List>
    void shuffle(List &items, size_t from = 0) {
        for (size_t i = from + 1; i < items.size(); i++)
            std::swap(items[i], items[from + up_to(i - from)]);
    }
};

// The values that are taken, in numbered rows. Each points past itself, as in a union-find, so the
// next free value is found in nearly constant time.
class Taken {
  public:
    void take(i64 row, i64 value) {
        if (2 * ++count > slots.size()) grow();
        Slot &slot = slot_of(row, value);
        if (slot.is_empty()) slot = {row, value, add(value, 1)};
    }

    bool has(i64 row, i64 value) { return count && !slot_of(row, value).is_empty(); }

    i64 next_free(i64 row, i64 value) {
        for (Slot *at = count ? &slot_of(row, value) : nullptr; at && !at->is_empty();) {
            Slot *next = &slot_of(row, value = at->after);
            if (!next->is_empty()) at->after = next->after;
            at = next;
        }
        return value;
    }

  private:
    // Open addressing keeps a million values much faster than `unordered_map` does.
    struct Slot {
        i64 row, value, after;
        bool is_empty() const { return after == value; }
    };
    std::vector<Slot> slots;
    size_t count = 0;

    Slot &slot_of(i64 row, i64 value) {
        for (size_t at = Rng::mix(Rng::mix(row) + value);; at++) {
            Slot &slot = slots[at & (slots.size() - 1)];
            if (slot.is_empty() || (slot.row == row && slot.value == value)) return slot;
        }
    }

    void grow() {
        std::vector<Slot> old(std::max<size_t>(2 * slots.size(), 16));
        old.swap(slots);
        for (const Slot &slot : old)
            if (!slot.is_empty()) slot_of(slot.row, slot.value) = slot;
    }
};

// What a site remembers within one block or one line.
struct Memory {
    // How many values it has read, and how many it is likely to read.
    i64 index = 0, expected = 1;
    i64 sum = 0;
    std::vector<i64> values;
    std::vector<std::string> words;
    std::set<std::string> distinct_words;
    Taken taken;
    std::vector<std::pair<i64, i64>> edges;
    // The rare letters by their place, counted through all words.
    std::map<i64, char> marks;

    i64 left() const { return std::max(expected - index, 1LL); }
};

struct Site : SitePlan {
    enum Kind { INTEGER, REAL, WORD, LINE, LETTER, LOOP };

    size_t number = 0;
    bool is_described = false;
    // Whether another site needs all its values, or marks them as taken.
    bool is_remembered = false, is_first_of_pair = false;
    u64 reads = 0;
    // For a word these are lengths, and for a loop they are rounds.
    i64 latest = 0, largest = LLONG_MIN;
    // A tree has chosen its next value.
    bool is_given = false;
    i64 given = 0;
    // Changes when its block or its line does.
    u64 stamp = ULLONG_MAX;
    Memory memory;

    const Trick *trick(Trick::Kind kind) const {
        for (const Trick &trick : tricks)
            if (trick.kind == kind) return &trick;
        return nullptr;
    }
};

class Sites {
  public:
    std::deque<Site> all;

    void add_planned(std::vector<SitePlan> &plans) {
        for (SitePlan &plan : plans) static_cast<SitePlan &>(with_key(plan.key)) = std::move(plan);
        for (Site &site : all)
            for (const Trick &trick : site.tricks) {
                if (trick.kind == Trick::MEMBER) all[trick.site].is_remembered = true;
                if (trick.kind == Trick::MIRROR) site.is_remembered = true;
                if (trick.kind == Trick::DISTINCT_PAIR) all[trick.site].is_first_of_pair = true;
            }
    }

    Site &with_key(u64 key) {
        Site *&site = by_key[key];
        if (!site) {
            all.emplace_back();
            site = &all.back(), site->key = key, site->number = all.size() - 1;
        }
        return *site;
    }

    // False if one of its factors has not been read, or only in an earlier block.
    bool evaluate(const Term &term, const Site &asker, i64 &value) const {
        value = term.times;
        for (i64 factor : term.factors) {
            const Site &site = all[factor];
            if (site.reads == 0 || (site.number >= asker.number && site.block == asker.block &&
                                    asker.memory.index == 0))
                return false;
            value = multiply(value, site.latest);
        }
        value = add(value, term.plus);
        return true;
    }

    // Comes before each read. A new block, or a new line, clears the site's memory.
    void enter(Site &site, u64 line) const {
        bool is_per_line = site.trick(Trick::PER_LINE), is_per_input = site.trick(Trick::PER_INPUT);
        u64 stamp = is_per_line ? line : is_per_input || site.block < 0 ? 0 : all[site.block].reads;
        if (stamp == site.stamp) return;
        site.stamp = stamp, site.memory = Memory();
        i64 expected;
        if (evaluate(is_per_line ? site.per_line : site.per_block, site, expected))
            site.memory.expected = Range{1, INT_MAX}.clamp(expected);
    }

    // Comes after each read.
    static void leave(Site &site, i64 value) {
        site.reads++, site.memory.index++;
        site.latest = value, site.largest = std::max(site.largest, value);
        site.memory.sum = add(site.memory.sum, value);
    }

  private:
    std::unordered_map<u64, Site *> by_key;
};

}  // namespace stress_testlib
