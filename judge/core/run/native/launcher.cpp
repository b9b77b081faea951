// launcher TEMPLATE WORKER USERS_INPUT USERS_OUTPUT SYSTEM_FILE...
//
// Runs one program, or two that talk, under limits, and reports facts. It knows no verdicts. The
// template is for mkdtemp, the user's streams are descriptors or -1, and every confined program may
// read the system's files.
//
// A child inherits its parent's peak memory, so the parent must be tiny: hence a native program,
// and one that uses only the C library. It lives until its standard input closes, however the
// judge ends, and leaves no process and no scratch file behind.
//
// Request: "COUNT LOW HIGH\n", then COUNT jobs. With two, the second is the first one's partner:
//          its exit status from LOW to HIGH stops the first, and its output is the transcript.
// Job:     "CPU_MS WALL_MS MEMORY_KIB STACK_KIB OUTPUT_BYTES STREAMS CONFINED STARTS_PROCESSES WARM
//          SIZE\n", then SIZE bytes of strings that each end in NUL. First come four lists, which
//          each end in an empty string: what it reads, lists and writes, and its environment. Then
//          come the folder that it starts in, its own, input, output, program and arguments.
// Reply:   For each job, "ERRNO STATUS SIGNAL CPU_US MEMORY_KIB OUTPUT_BYTES OUTLIVED_PARTNER
//          LEFT_INPUT_UNREAD IS_CUT STOPPED_FOR SIZE\n", then SIZE bytes of standard error. If
//          those are cut, the file OUTPUT.stderr has more. With an ERRNO they name instead the step
//          of confining that failed, if one did.
// The first reply comes unasked. It holds the scratch folder, and its STATUS is 1 if programs can
// be confined. The folder `work` in that is emptied for each program whose own it is.

#include <poll.h>
#include <sys/mman.h>

#include <ctime>
#include <initializer_list>

#include "process.hpp"
#include "relay.hpp"
#include "terminal.hpp"

namespace {

constexpr int POLL_MS = 10;

Process processes[2];
Relay relays[2];  // of what each process prints, where there are two
Process &program = processes[0], &partner = processes[1];
Terminal terminal;
int users_input, users_output;

struct Request {
    int count, lowest_stop, highest_stop;
};

// A signal wakes poll() through this pipe, so none can slip in just before the call.
int wake_pipe[2];
volatile std::sig_atomic_t told_to_quit = 0;

// Those from the keyboard come only in `play`, and are for the program to answer.
bool means_quit(int number) { return number != SIGCHLD && number != SIGINT && number != SIGQUIT; }

void on_signal(int number) {
    const int saved = errno;
    if (means_quit(number)) told_to_quit = 1;
    if (write(wake_pipe[1], "", 1) < 0) errno = saved;
}

// Ignored and blocked signals would pass on to the solution; handlers do not.
void reset_signals() {
    unblock_signals();
    for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
    const int handled[] = {SIGCHLD, SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};
    for (const int number : handled) {
        struct sigaction action = {};
        action.sa_handler = on_signal;
        action.sa_flags = means_quit(number) ? 0 : SA_RESTART;
        sigaction(number, &action, nullptr);
    }
}

long long now_ms() {
    timespec time = {};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000LL + time.tv_nsec / 1000000;
}

long long size_of(int fd) {
    struct stat status = {};
    return fstat(fd, &status) == 0 ? status.st_size : 0;
}

void stop(Process& first, const char* reason) {
    Process& other = &first == &program ? partner : program;
    first.reap(reason, other.pid == 0);
    other.reap("partner", true);
}

// Which of the two ends first depends on the machine's load, so nothing may depend on that. The
// partner of a program that has failed gets all that was printed, and learns of the failure only if
// it then waits for more.
bool is_end_withheld() {
    return program.has_failed() && partner.pid != 0 && !partner.tally.has_waited_alone;
}

void reap_those_ended(const Request& request) {
    const bool may_have_orphans =
        request.count == 2 || program.job.starts_processes || !program.job.confined;
    if (program.pid != 0 && program.has_ended()) {
        program.reap("-", partner.pid == 0 && may_have_orphans);
    }
    if (partner.pid == 0 || !partner.has_ended()) return;
    program.facts.outlived_partner = program.pid != 0 || is_end_withheld();
    partner.reap("-", program.pid == 0);
    const int status = partner.facts.status;
    if (request.lowest_stop <= status && status <= request.highest_stop) {
        program.reap("partner", true);
    }
}

bool has_traffic() {
    pollfd traffic[] = {relays[0].awaited(), relays[1].awaited()};
    return poll(traffic, 2, 0) > 0;
}

// Whether only the other of the pair could make it go on.
bool is_waiting(const Process& process) {
    pollfd errors = {process.errors[0], POLLIN, 0};
    return is_blocked(process.pid) && !has_traffic() && poll(&errors, 1, 0) == 0 &&
           !process.has_ended();
}

void answer_those_waiting() {
    if (is_end_withheld() && is_waiting(partner)) {
        partner.tally.has_waited_alone = true;
        if (program.was_stopped()) partner.reap("partner", true);
    }
    // An output also closes just before a crash, so it ends the other's input only when both wait.
    for (Relay& relay : relays) {
        const bool both_run = program.pid != 0 && partner.pid != 0;
        if (!both_run || !relay.speaker_has_closed || relay.is_done()) continue;
        if (is_waiting(program) && is_waiting(partner)) relay.wind_down(true);
    }
}

// A program's sleep is its own fault only while its partner and the launcher have nothing to do.
void charge_sleep(const Request& request, long long elapsed_ms) {
    if (request.count == 2) {
        if (has_traffic()) return;
        const bool partner_works = partner.pid != 0 && partner.tally.last.runnable;
        if (partner.pid != 0 && !partner_works && (program.pid == 0 || is_napping(partner.pid))) {
            partner.tally.asleep_ms += elapsed_ms;
            return;
        }
        if (partner_works) return;
    }
    if (!program.tally.last.runnable) program.tally.asleep_ms += elapsed_ms;
}

void enforce_limits(const Request& request, int output, long long elapsed_ms) {
    if (program.pid != 0) program.take_sample(partner.pid, true);
    if (partner.pid != 0) partner.take_sample(program.pid, false);
    charge_sleep(request, elapsed_ms);
    for (int side = 0; side < request.count; ++side) {
        Process& process = processes[side];
        process.facts.output_bytes = request.count == 1 ? size_of(output) : relays[side].carried;
        const char* const limit = process.pid != 0 ? process.limit_exceeded() : nullptr;
        if (limit == nullptr) continue;
        if (&process == &partner) return stop(partner, limit);
        program.facts.left_input_unread = request.count == 2 && relays[1].has_unread_text();
        program.reap(limit, partner.pid == 0);
    }
}

// Returns when no program is left running.
void watch(const Request& request, int output) {
    const bool paired = request.count == 2;
    for (long long sampled_at = now_ms(); program.pid != 0 || partner.pid != 0;) {
        pollfd events[6] = {{STDIN_FILENO, POLLIN, 0}, {wake_pipe[0], POLLIN, 0}};
        for (int side = 0; side < request.count; ++side) {
            events[2 + 2 * side] = {processes[side].errors[0], POLLIN, 0};
            events[3 + 2 * side] =
                paired ? relays[side].awaited() : pollfd{terminal.screen, POLLIN, 0};
        }
        poll(events, paired ? 6 : 4, POLL_MS);
        if (events[0].revents != 0) told_to_quit = 1;
        if (told_to_quit != 0) return stop(program, "quit");
        terminal.copy_to(output);
        char wakes[64];
        if (events[1].revents != 0 && read(wake_pipe[0], wakes, sizeof wakes) > 0) {
            reap_those_ended(request);
        }
        for (int side = 0; side < request.count; ++side) {
            Process& process = processes[side];
            const bool has_listener = processes[1 - side].pid != 0;
            if (events[2 + 2 * side].revents != 0) process.capture.read_from(process.errors[0]);
            if (!paired || relays[side].is_done()) continue;
            if (process.pid == 0 && !(side == 0 && is_end_withheld())) {
                relays[side].wind_down(has_listener);
            } else if (events[3 + 2 * side].revents != 0 || !has_listener) {
                relays[side].carry(has_listener);
            }
        }
        const long long elapsed_ms = now_ms() - sampled_at;
        if (elapsed_ms < POLL_MS) continue;
        sampled_at += elapsed_ms;
        enforce_limits(request, output, elapsed_ms);
        if (paired) answer_those_waiting();
    }
}

void run_alone(const Request& request) {
    const Job& job = program.job;
    int file = open_empty(job.output);
    int input = job.streams == USERS ? users_input : open(job.input, O_RDONLY | O_CLOEXEC);
    int output = job.streams == USERS ? users_output : file;
    if (job.streams == OUTPUT_ON_A_TERMINAL && file >= 0) output = terminal.open();
    if (program.start(input, output)) {
        allow_all_cores(program.pid);
        watch(request, file);
        while (terminal.copy_to(file)) continue;
        program.facts.output_bytes = size_of(file);
    }
    if (output != file) close_once(output);
    close_once(terminal.screen);
    close_once(input);
    close_once(file);
}

// All three stay on one core: they take turns, and waking another core costs more than a turn.
void run_pair(const Request& request) {
    FILE* const files[] = {fdopen(open_empty(program.job.output), "w"),
                           fdopen(open_empty(partner.job.output), "w")};
    Transcript transcript;
    transcript.file = files[1];
    bool ready = files[0] != nullptr && files[1] != nullptr;
    ready &= relays[0].open('>', files[0], &transcript);
    ready &= relays[1].open('<', nullptr, &transcript);
    if (!ready) program.facts.error = errno;
    for (int side = 1; side >= 0 && ready; --side) {
        enlarge_pipe(relays[1 - side].to[1]);
        ready = processes[side].start(relays[1 - side].to[0], relays[side].from[1]);
        close_once(relays[side].from[1]);
    }
    if (ready) {
        watch(request, -1);
    } else {
        stop(partner, "partner");
    }
    for (int side = 1; side >= 0; --side) {
        for (int reads = 0; reads < 64 && ready && relays[side].carry(false);) ++reads;
        processes[side].facts.output_bytes = relays[side].carried;
        relays[side].close();
    }
    for (FILE* const file : files) {
        if (file != nullptr && std::fclose(file) != 0) program.facts.error = errno;
    }
}

// Points at each string of the job's text. An empty one ends a list, unless it is an argument.
void split(Job& job) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < job.size; ++i) count += job.text[i] == '\0';
    std::free(job.reads);
    char** word = static_cast<char**>(std::calloc(count + 1, sizeof(char*)));
    char* cursor = job.text;
    const auto next = [&] {
        char* const text = cursor;
        cursor += std::strlen(text) + 1;
        return text;
    };
    for (char*** list : {&job.reads, &job.lists, &job.writes, &job.environment}) {
        for (*list = word; *cursor != '\0';) *word++ = next();
        ++cursor, ++word;
    }
    job.folder = next(), job.home = next(), job.input = next(), job.output = next();
    for (job.arguments = word; cursor < job.text + job.size;) *word++ = next();
}

bool receive(Job& job) {
    const int fields =
        std::scanf("%lld %lld %lld %lld %lld %d %d %d %d %zu%*c", &job.cpu_ms, &job.wall_ms,
                   &job.memory_kib, &job.stack_kib, &job.output_bytes, &job.streams, &job.confined,
                   &job.starts_processes, &job.warm, &job.size);
    if (fields != 10) return false;
    std::free(job.text);
    job.text = static_cast<char*>(std::malloc(job.size));
    if (std::fread(job.text, 1, job.size, stdin) != job.size) return false;
    split(job);
    return true;
}

bool receive(Request& request) {
    const int fields =
        std::scanf("%d %d %d%*c", &request.count, &request.lowest_stop, &request.highest_stop);
    return fields == 3 && receive(program.job) && (request.count == 1 || receive(partner.job));
}

void reply(const Facts& facts, const char* text, std::size_t size) {
    std::printf("%d %d %d %lld %lld %lld %d %d %d %s %zu\n", facts.error, facts.status,
                facts.signal, facts.cpu_us, facts.memory_kib, facts.output_bytes,
                int(facts.outlived_partner), int(facts.left_input_unread), int(facts.stderr_is_cut),
                facts.stopped_for, size);
    std::fwrite(text, 1, size, stdout);
    std::fflush(stdout);
}

void serve(const Request& request, const char* work) {
    if (std::strcmp(program.job.home, work) == 0) {
        // Looking first saves a write to the file system's journal.
        struct stat status = {};
        const bool is_usable = stat(work, &status) == 0 && (status.st_mode & S_IRWXU) == S_IRWXU;
        if (!is_usable && chmod(work, S_IRWXU) != 0) mkdir(work, S_IRWXU);
        empty_folder(work);
    }
    failure->error = 0;
    for (Process& process : processes) process.reset();
    (request.count == 1 ? run_alone : run_pair)(request);
    for (int side = 0; side < request.count && told_to_quit == 0; ++side) {
        const Process& process = processes[side];
        const Facts& facts = process.facts;
        if (facts.error != 0) {
            reply(facts, facts.failed_step, std::strlen(facts.failed_step));
        } else {
            reply(facts, process.capture.text, process.capture.size);
        }
    }
}

}  // namespace

int main(int count, char** arguments) {
    void* const shared =
        mmap(nullptr, sizeof(Failure), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    if (count < 5 || shared == MAP_FAILED || !open_pipe(wake_pipe, 1)) return 2;
    failure = static_cast<Failure*>(shared);
    users_input = std::atoi(arguments[3]), users_output = std::atoi(arguments[4]);
    for (const int stream : {users_input, users_output}) fcntl(stream, F_SETFD, FD_CLOEXEC);
    if (users_input < 0) setsid();
    reset_signals();
    prepare_launcher(std::strtol(arguments[2], nullptr, 10));
    const rlimit no_core = {0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    set_soft_limit(RLIMIT_AS, -1);  // the shell's soft limits are not the problem's
    set_soft_limit(RLIMIT_DATA, -1);

    Facts greeting;
    greeting.status = prepare_confinement(arguments + 5);
    char* const scratch = arguments[1];
    static char work[MAX_PATH];
    if (mkdtemp(scratch) == nullptr) greeting.error = errno;
    std::snprintf(work, sizeof work, "%s/work", scratch);
    mkdir(work, S_IRWXU);
    reply(greeting, scratch, std::strlen(scratch));
    if (greeting.error != 0) return 2;

    Request request = {};
    while (told_to_quit == 0 && receive(request)) serve(request, work);
    dismiss_warm();

    // After an interruption, the judge may still want what it has found.
    close(STDOUT_FILENO);
    for (char ignored[KIB]; read(STDIN_FILENO, ignored, sizeof ignored) != 0;) continue;
    empty_folder(scratch);
    rmdir(scratch);
}
