// Writing a filter for seccomp(2). It sees the numbers that a call is given, and never a path.

#pragma once

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/syscall.h>

#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "basics.hpp"

constexpr int NONE = -1;

// A call's number on this machine, and in a 32-bit program on x86-64.
struct Call {
    int native, i386;
};

// What 32 bits of a call's arguments must be.
struct Condition {
    std::size_t offset;
    unsigned value, mask;
};

constexpr Condition argument(std::size_t index, unsigned value, unsigned mask = ~0U) {
    return {offsetof(seccomp_data, args) + sizeof(std::uint64_t) * index, value, mask};
}

constexpr Condition upper_half(Condition lower) {
    return {lower.offset + sizeof(std::uint32_t), lower.value, lower.mask};
}

constexpr unsigned ALLOW = SECCOMP_RET_ALLOW;
constexpr unsigned REFUSE = SECCOMP_RET_ERRNO | EPERM;
constexpr unsigned UNKNOWN = SECCOMP_RET_ERRNO | ENOSYS;  // then libraries try an older call
constexpr unsigned PRETEND = SECCOMP_RET_ERRNO;           // it succeeds, and does nothing

// A list of rules, of which the first that fits answers. A call that none fits is allowed.
struct Filter {
    unsigned short size = 0;
    sock_filter code[1024];
    int Call::*numbering = &Call::native;

    template <typename Rules>
    void write(Rules rules) {
#ifdef __x86_64__
        write_for(AUDIT_ARCH_X86_64, &Call::native, rules);
        write_for(AUDIT_ARCH_I386, &Call::i386, rules);
#else
        write_for(AUDIT_ARCH_AARCH64, &Call::native, rules);
#endif
        add(BPF_RET, UNKNOWN);
    }

    void answer(unsigned verdict, std::initializer_list<Call> calls,
                std::initializer_list<Condition> conditions = {}) {
        for (const Call& call : calls) {
            if (call.*numbering == NONE) continue;
            std::size_t left = 3 * conditions.size() + 1;  // instructions, up to the verdict
            add(BPF_JMP | BPF_JEQ, unsigned(call.*numbering), 0, left);
            for (const Condition& condition : conditions) {
                add(BPF_LD | BPF_ABS, unsigned(condition.offset));
                add(BPF_ALU | BPF_AND, condition.mask);
                add(BPF_JMP | BPF_JEQ, condition.value, 0, left -= 3);
            }
            add(BPF_RET, verdict);
            if (conditions.size() > 0) add(BPF_LD | BPF_ABS, offsetof(seccomp_data, nr));
        }
    }

    void answer_from(unsigned verdict, unsigned lowest_number) {
        add(BPF_JMP | BPF_JGE, lowest_number, 0, 1);
        add(BPF_RET, verdict);
    }

    // It binds the calling thread, and all that the thread starts.
    bool install() {
        const sock_fprog program = {size, code};
        return size == 0 || syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &program) == 0;
    }

private:
    void add(int operation, unsigned operand, std::size_t if_true = 0, std::size_t if_false = 0) {
        code[size++] = {__u16(operation), __u8(if_true), __u8(if_false), operand};
    }

    template <typename Rules>
    void write_for(unsigned architecture, int Call::*its_numbering, Rules rules) {
        add(BPF_LD | BPF_ABS, offsetof(seccomp_data, arch));
        add(BPF_JMP | BPF_JEQ, architecture, 1, 0);
        const unsigned skip = size;
        add(BPF_JMP | BPF_JA, 0);
        add(BPF_LD | BPF_ABS, offsetof(seccomp_data, nr));
        numbering = its_numbering;
        rules();
        add(BPF_RET, ALLOW);
        code[skip].k = size - skip - 1;
    }
};
