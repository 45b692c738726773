// One run of the validator: its text, and what it reports to stress.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "calls.h"
#include "draft.h"
#include "words.h"

namespace stress_testlib {

struct Session {
    // The exit code of the real testlib for an invalid input.
    static constexpr int INVALID = 3;
    // The rule that an input breaks by being longer than the request allows.
    static constexpr u64 TOO_LONG = 0;
    // The rule that a reading call gets what it asks for.
    static constexpr u64 BAD_READ = 1;
    // A loop over a row that was read may break a rule again and again, and so may a recursion.
    static constexpr u64 MAX_REPORTS_IN_ONE_PLACE = 64, MAX_FAILURES_IN_ONE_PLACE = 1000;

    Request request;
    Sites sites;
    Numbers numbers{request, sites};
    Words words{request, sites, numbers};
    Draft draft;
    Encoder out;

    std::string text;
    size_t at = 0;
    u64 line = 0, reads = 0;
    const Site *last_site = nullptr;
    bool has_read_end = false;

    // It is never destroyed, since it is still needed while the program exits.
    static Session &get() {
        static Session *session = new Session;
        return *session;
    }

    bool draws() const { return request.mode != Request::READ && at == text.size(); }

    void describe(Site &site, Site::Kind kind, stress_testlib::Call call, int decimals,
                  const std::string &letters) {
        site.is_described = true;
        out.natural(Encoder::SITE).natural(site.number).natural(site.key).natural(kind);
        out.natural(call.place.line).text(call.name).natural(decimals).text(letters);
    }

    // `site` has read the text from `start` on.
    void record(Site &site, size_t start, i64 value, Range allowed) {
        Sites::leave(site, value);
        last_site = &site;
        if (request.is_traced) {
            out.natural(Encoder::READ).natural(site.number).natural(start).natural(at - start);
            out.integer(value).integer(allowed.low).integer(allowed.high);
        }
        if (++reads + at > request.max_work) stop(TOO_LONG, 0, "the input does not end");
    }

    // Returns if the validator may go on.
    void fail(u64 rule, int source_line, const std::string &message) {
        if (!out.file) {
            std::fprintf(stderr, "line %llu: %s\n", line + 1, message.c_str());
            std::_Exit(INVALID);
        }
        failures_here = failed_at == at ? failures_here + 1 : 1;
        failed_at = at;
        bool is_first = broken.empty(), is_new = broken.insert(rule).second;
        if (is_new || failures_here <= MAX_REPORTS_IN_ONE_PLACE) {
            out.natural(Encoder::FAILURE)
                .natural(rule)
                .natural(source_line)
                .natural(at)
                .natural(reads);
            out.text(is_new ? message.substr(0, 300) : "");
        }
        // After a broken rule, the validator may crash or never end.
        if (is_new) flush();
        bool is_at_size = last_site && last_site->is_size && is_first;
        bool stops = request.after_failure == Request::STOP ||
                     (request.after_failure == Request::STOP_AT_SIZES && is_at_size && is_number);
        if (stops || failures_here > MAX_FAILURES_IN_ONE_PLACE) end(INVALID);
    }

    [[noreturn]] void stop(u64 rule, int source_line, const std::string &message) {
        fail(rule, source_line, message);
        end(INVALID);
    }

    [[noreturn]] void end(int code) {
        flush();
        std::_Exit(code);
    }

    // The validator has returned from `main`, or has called `exit`. It chooses the exit code.
    void finish() {
        for (const Site &site : sites.all)
            if (site.reads)
                out.natural(Encoder::REACHED).natural(site.number).integer(site.largest);
        out.natural(Encoder::END);
        flush();
    }

    // Whether the last read was of a number.
    bool is_number = false;

  private:
    size_t sent = 0, failed_at = 0;
    u64 failures_here = 0;
    std::set<u64> broken;

    Session() {
#ifdef _WIN32
        setmode(0, O_BINARY);
#endif
        char block[1 << 14];
        while (size_t length = std::fread(block, 1, sizeof block, stdin))
            text.append(block, length);
        if (text.compare(0, MAGIC.size(), MAGIC) == 0) accept_request();
        std::atexit([] { get().finish(); });
    }

    void accept_request() {
        Decoder in(text.data() + MAGIC.size());
        request = Request(in);
        sites.add_planned(request.sites);
        text = request.mode == Request::READ ? request.draft : "";
        draft.replace(request.draft);
        // What the validator prints must not mix with the events.
        out.file = fdopen(dup(1), "wb");
#ifdef _WIN32
        setmode(fileno(out.file), O_BINARY);
#endif
        dup2(2, 1);
        out.raw(MAGIC);
        for (int crash : {SIGABRT, SIGSEGV, SIGFPE, SIGILL})
            std::signal(crash, [](int crash) {
                std::signal(crash, SIG_DFL);
                get().flush();
                std::raise(crash);
            });
    }

    void flush() {
        if (request.mode != Request::READ) out.natural(Encoder::TEXT).text(text.substr(sent));
        sent = text.size();
        out.flush();
    }
};

}  // namespace stress_testlib
