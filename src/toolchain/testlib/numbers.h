// Chooses numbers. A site's way proposes a value, and its tricks move that as little as they can.
#pragma once

#include <numeric>

#include "site.h"

namespace stress_testlib {

// What the draft says about a value.
struct Choice {
    enum Kind { KEPT, MISSING, PUNCHED } kind;
    i64 value;
};

class Numbers {
  public:
    Rng rng;
    // A line that ends a loop, such as `0 0`, follows no trick.
    bool uses_tricks = true;

    Numbers(const Request &request, Sites &sites) : request(request), sites(sites) {}

    // Each read has its own random numbers, so that a change to one leaves the others as they were.
    void begin(const Site &site, bool is_again) {
        rng.state = Rng::mix(Rng::mix(request.seed + site.number) + site.reads);
        if (is_again || !request.draft.empty()) rng.state += Rng::mix(request.round);
    }

    // The same numbers for all reads of a block, in all rounds.
    Rng of_block(const Site &site) const {
        return {Rng::mix(Rng::mix(~request.seed + site.number) + site.stamp)};
    }

    const Trick *trick(const Site &site, Trick::Kind kind) const {
        return uses_tricks ? site.trick(kind) : nullptr;
    }

    i64 number(Site &site, Range allowed, Choice choice) {
        Range range = narrowed(site, allowed);
        i64 value = choice.value;
        bool is_planned = plan(site, allowed, choice.kind == Choice::KEPT, value);
        if (choice.kind != Choice::KEPT && !is_planned) value = fresh(site, range, choice.kind);
        value = allowed.clamp(fitted(site, range, range.clamp(value)));
        if (const Trick *tree = trick(site, Trick::TREE)) {
            Memory &memory = site.memory;
            Site &second = sites.all[tree->site];
            second.is_given = memory.index < i64(memory.edges.size()) &&
                              memory.edges[memory.index].first == value;
            if (second.is_given) second.given = memory.edges[memory.index].second;
        }
        if (site.is_remembered) site.memory.values.push_back(value);
        return recent[++drawn % RECENT] = value;
    }

    // The part of `range` that the tricks allow.
    Range narrowed(const Site &site, Range range) const {
        const Memory &memory = site.memory;
        const Range whole = range;
        if (!uses_tricks) return range;
        for (const Trick &trick : site.tricks) {
            i64 bound;
            if (!sites.evaluate(trick.term, site, bound)) continue;
            if (trick.kind == Trick::AT_LEAST) range.raise(bound);
            if (trick.kind == Trick::AT_MOST) range.lower(bound);
            if (trick.kind == Trick::BELOW_TOP) range.lower(subtract(whole.high, 1));
            if (trick.kind == Trick::PARENT)
                range.lower(add(whole.low, memory.index + trick.first));
            if (trick.kind == Trick::TOTAL) {
                i64 rest = subtract(bound, memory.sum), later = memory.left() - 1;
                if (trick.first) range.raise(subtract(rest, multiply(whole.high, later)));
                range.lower(subtract(rest, multiply(whole.low, later)));
            }
            if (trick.kind == Trick::SORTED) {
                i64 gap = trick.second, room = gap * (memory.left() - 1);
                if (trick.first && memory.index) range.lower(subtract(site.latest, gap));
                if (!trick.first && memory.index) range.raise(add(site.latest, gap));
                trick.first ? range.raise(add(whole.low, room))
                            : range.lower(subtract(whole.high, room));
            }
        }
        return range;
    }

    // A count, or a length.
    i64 size(const Site &site, Range range, Choice::Kind kind) {
        if (request.mode == Request::EDIT) return range.clamp(0);
        Range wanted = site.is_size ? Range{site.least, site.most} : Range{1, 8};
        i64 usual = rng.within({range.clamp(wanted.low), range.clamp(wanted.high)});
        if (kind != Choice::PUNCHED) return usual;
        i64 least = range.clamp(0);
        switch (rng.up_to(5)) {
            case 0: return range.clamp(add(usual, 1 + rng.up_to(3)));
            case 1: return range.clamp(usual / 2);
            case 2: return range.clamp(least + magnitude(usual - least));
            case 3: return rng.within({least, range.clamp(usual)});
            default: return range.clamp(usual - 1 - i64(rng.up_to(2)));
        }
    }

    // The value at `index` in a row of `count`.
    i64 pick(const Way &way, Range range, i64 index, i64 count) {
        switch (way.kind) {
            case Way::NEAR: {
                const i64 anchors[] = {0, range.low, range.high, recent[drawn % RECENT]};
                i64 anchor = range.clamp(anchors[way.anchor]);
                u64 below = std::min(way.span, Range{range.low, anchor}.width());
                u64 above = std::min(way.span, Range{anchor, range.high}.width());
                return rng.within({i64(anchor - below), i64(anchor + above)});
            }
            case Way::RAMP: {
                u64 step = index % count, values = std::max(range.width(), range.width() + 1);
                if (way.slope == Way::PEAK) step = 2 * std::min<u64>(step, count - 1 - step);
                u64 rise =
                    count == 1 ? values / 2 : values / count * step + values % count * step / count;
                return range.clamp(
                    add(way.slope == Way::DOWN ? range.high - rise : range.low + rise, way.plus));
            }
            case Way::ANY_OF: return range.clamp(way.values[rng.up_to(way.values.size() - 1)]);
            case Way::CYCLE: return range.clamp(way.values[index % way.values.size()]);
            default: return varied(range);
        }
    }

  private:
    static constexpr size_t RECENT = 8;
    const Request &request;
    Sites &sites;
    i64 recent[RECENT] = {};
    size_t drawn = 0;

    // Every number of bits is equally likely.
    i64 magnitude(i64 most) {
        return most < 1 ? 0 : rng.up_to(most >> rng.up_to(63 - __builtin_clzll(most)));
    }

    // Any value that a rule may ask for.
    i64 varied(Range range) {
        auto earlier = [&] {
            return recent[(drawn - rng.up_to(std::min(drawn, RECENT - 1))) % RECENT];
        };
        const i64 zero = range.clamp(0), nudge = rng.one_in(2) ? 0 : rng.within({-1, 1});
        const i64 one = earlier(), other = earlier();
        const std::vector<i64> &named = request.numbers;
        i64 value = rng.within(range);
        switch (rng.up_to(11)) {
            case 0:
            case 1: value = add(zero, rng.within({-2, 4})); break;
            case 2: value = add(rng.one_in(2) ? range.low : range.high, nudge); break;
            case 3: value = add(zero, magnitude(subtract(range.high, zero))); break;
            case 4:
            case 5: value = add(one, nudge); break;
            case 6: value = rng.one_in(2) ? add(one, other) : subtract(one, other); break;
            case 7: value = multiply(one, rng.one_in(2) ? other : rng.within({2, 4})); break;
            case 8:
                value = named.empty() ? value : add(named[rng.up_to(named.size() - 1)], nudge);
                break;
        }
        return range.has(value) ? value : rng.within(range);
    }

    i64 fresh(Site &site, Range range, Choice::Kind kind) {
        if (site.is_size || request.mode == Request::EDIT) return size(site, range, kind);
        const Memory &memory = site.memory;
        const Trick *sorted = trick(site, Trick::SORTED);
        // The later values need their share of the range.
        if ((sorted || trick(site, Trick::TOTAL)) && memory.left() > 1) {
            u64 mean = range.width() / memory.left(),
                share = mean ? 2 * mean : rng.up_to(memory.left() - 1) < range.width();
            if (sorted && sorted->first)
                range.low = range.high - share;
            else
                range.high = range.low + share;
            if (!mean) return sorted && sorted->first ? range.low : range.high;
        }
        if (kind == Choice::PUNCHED) return varied(range);
        i64 value = pick(site.way, range, memory.index, memory.expected);
        // Without more tries, distinct values would come in long runs.
        for (int tries = trick(site, Trick::DISTINCT) ? 2 : 0;
             tries > 0 && site.memory.taken.has(0, value); tries--)
            value = pick(site.way, range, memory.index, memory.expected);
        return value;
    }

    i64 parent_of(i64 vertex, Rng &rng) const {
        return vertex < i64(request.parents.size()) ? request.parents[vertex]
                                                    : rng.up_to(vertex - 1);
    }

    // Lets a trick choose a value that is not kept.
    bool plan(Site &site, Range allowed, bool is_kept, i64 &value) {
        Memory &memory = site.memory;
        const Trick *tree = trick(site, Trick::TREE), *member = trick(site, Trick::MEMBER);
        if (tree && memory.index == 0)
            grow_tree(site, {allowed.low, add(allowed.high, tree->second)},
                      Trick::Direction(tree->first));
        bool is_given = site.is_given;
        site.is_given = false;
        if (is_kept || request.mode == Request::EDIT) return false;
        if (is_given) return value = site.given, true;
        if (tree && memory.index < i64(memory.edges.size()))
            return value = memory.edges[memory.index].first, true;
        if (const Trick *parent = trick(site, Trick::PARENT))
            return value = allowed.low +
                           parent_of(std::max(memory.index + parent->first + 1, 1LL), rng),
                   true;
        const std::vector<i64> &known =
            member ? sites.all[member->site].memory.values : memory.values;
        if (!member || known.empty()) return false;
        return value =
                   known[pick(site.way, {0, i64(known.size()) - 1}, memory.index, memory.expected)],
               true;
    }

    void grow_tree(Site &site, Range vertices, Trick::Direction direction) {
        Rng rng = of_block(site);
        // More edges would not fit into the input.
        u64 edges = std::min({vertices.width(), u64(site.memory.expected), request.max_work});
        std::vector<i64> labels(edges + 1);
        std::iota(labels.begin(), labels.end(), vertices.low);
        bool is_shuffled = request.order == Request::SHUFFLED;
        if (is_shuffled && direction != Trick::ASCENDING)
            rng.shuffle(labels, direction != Trick::ANY);
        auto &list = site.memory.edges;
        for (u64 child = 1; child <= edges; child++) {
            list.emplace_back(labels[parent_of(child, rng)], labels[child]);
            bool is_turned = direction == Trick::ANY ? is_shuffled && rng.one_in(2)
                                                     : direction == Trick::TO_PARENT;
            if (is_turned) std::swap(list.back().first, list.back().second);
        }
        if (is_shuffled) rng.shuffle(list);
        if (request.order == Request::BACKWARD) std::reverse(list.begin(), list.end());
    }

    // The first value from `value` on, going round, that is free in its row and equals none that it
    // must differ from.
    bool find_free(Site &site, i64 row, Range range, i64 &value) {
        auto is_forbidden = [&](i64 value) {
            i64 other;
            for (const Trick &trick : site.tricks)
                if (trick.kind == Trick::DIFFERS && sites.evaluate(trick.term, site, other) &&
                    other == value)
                    return true;
            return false;
        };
        for (i64 next : {value, range.low})
            for (; (next = site.memory.taken.next_free(row, next)) <= range.high; next++) {
                if (!is_forbidden(next)) return value = next, true;
                if (next == range.high) break;
            }
        return false;
    }

    i64 fitted(Site &site, Range range, i64 value) {
        if (!uses_tricks || (site.tricks.empty() && !site.is_first_of_pair)) return value;
        Memory &memory = site.memory;
        i64 width;
        if ((site.trick(Trick::DIAGONAL) || site.trick(Trick::MIRROR)) &&
            sites.evaluate(site.per_line, site, width) && width > 0) {
            i64 row = memory.index / width, column = memory.index % width;
            if (row == column && site.trick(Trick::DIAGONAL)) return 0;
            if (column < row && row < width && site.trick(Trick::MIRROR))
                return memory.values[column * width + row];
        }
        if (const Trick *pair = site.trick(Trick::DISTINCT_PAIR))
            return second_of_pair(site, *pair, range, value);
        find_free(site, 0, range, value);
        if (site.trick(Trick::DISTINCT)) memory.taken.take(0, value);
        return value;
    }

    // Each first value has a row. When that is full, the first site stops choosing the value.
    i64 second_of_pair(Site &site, const Trick &pair, Range range, i64 value) {
        Site &first = sites.all[pair.site];
        Taken &taken = site.memory.taken;
        const i64 row = first.latest;
        find_free(site, row, range, value);
        taken.take(row, value);
        i64 next = value;
        if (!find_free(site, row, range, next)) first.memory.taken.take(0, row);
        if (pair.first) {
            taken.take(value, row);
            if (site.trick(Trick::DIFFERS)) taken.take(value, value);
            if (taken.next_free(value, range.low) > range.high) first.memory.taken.take(0, value);
        }
        return value;
    }
};

}  // namespace stress_testlib
