/* Watching a command on Windows, and ending it with all that it started.
 *
 * Each command has a job object, which its descendants cannot leave, and which the system empties
 * if we are killed. A lane's thread waits for four things: the command's exit, its output, the
 * lane's halt and the stop. The end of the output proves nothing, since a command may close it
 * early or leave it to a child. */
#include "os/disk.h"
#include "os/signals.h"
#include "os/windows_shared.h"

#if GOLDEN_WINDOWS

#include <stdio.h>

#define TOOL_GRACE_MICROSECONDS 1000000
/* How long the members of a job may take to go, once they have been terminated. */
#define TOOL_TERMINATION_MS 5000
#define TOOL_READ_NBYTES 16384
/* Enough reads to empty the pipe. A writer outside the job could feed it for ever. */
#define TOOL_DRAIN_NREADS 64

static HANDLE tool_halts[TOOL_LANES_MAX]; /* an event for each lane */
static unsigned tool_nlanes;

golden_status tool_lanes_open(unsigned *nlanes, golden_error *error) {
    *nlanes = GOLDEN_MIN(*nlanes, TOOL_LANES_MAX);
    for (; tool_nlanes < *nlanes; tool_nlanes++) {
        tool_halts[tool_nlanes] = CreateEventW(NULL, TRUE, FALSE, NULL);
        if (!tool_halts[tool_nlanes]) {
            golden_win32_failed();
            tool_lanes_close();
            return GOLDEN_FAIL_OS(error, GOLDEN_E_SYSTEM, "jobs", "make an event");
        }
    }
    return GOLDEN_OK;
}

void tool_lanes_close(void) {
    while (tool_nlanes > 0)
        CloseHandle(tool_halts[--tool_nlanes]);
}

void tool_lane_halt(unsigned lane, bool halted) {
    (halted ? SetEvent : ResetEvent)(tool_halts[lane]);
}

void tool_sleep(unsigned milliseconds) {
    Sleep(milliseconds);
}

static uint64_t tool_now_microseconds(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (uint64_t)(ticks.QuadPart / rate.QuadPart * 1000000 +
                      ticks.QuadPart % rate.QuadPart * 1000000 / rate.QuadPart);
}

/* ---- The output ---- */

/* Only a named pipe can be read without blocking. One read is under way until the pipe ends. */
typedef struct tool_pipe {
    HANDLE ours, theirs;
    OVERLAPPED read;
    bool reading;
    char block[TOOL_READ_NBYTES];
} tool_pipe;

static void tool_pipe_read(tool_pipe *pipe) {
    pipe->reading = ReadFile(pipe->ours, pipe->block, sizeof pipe->block, NULL, &pipe->read) ||
                    GetLastError() == ERROR_IO_PENDING;
    if (!pipe->reading)
        ResetEvent(pipe->read.hEvent);
}

/* Hands on what the read brought, and starts the next. False if it has not brought anything yet. */
static bool tool_pipe_take(tool_pipe *pipe, const tool_launch *launch) {
    DWORD got = 0;
    if (!pipe->reading || WaitForSingleObject(pipe->read.hEvent, 0) != WAIT_OBJECT_0)
        return false;
    if (GetOverlappedResult(pipe->ours, &pipe->read, &got, FALSE) && got > 0)
        launch->output(launch->context, pipe->block, got);
    tool_pipe_read(pipe);
    return true;
}

static bool tool_pipe_open(tool_pipe *pipe) {
    static volatile LONG serial;
    char name[80];
    snprintf(name, sizeof name, "\\\\.\\pipe\\golden-%lu-%ld-%llx", GetCurrentProcessId(),
             InterlockedIncrement(&serial), (unsigned long long)tool_now_microseconds());
    pipe->read.hEvent = CreateEventW(NULL, TRUE, FALSE, NULL);
    pipe->ours = CreateNamedPipeA(
        name, PIPE_ACCESS_INBOUND | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_REJECT_REMOTE_CLIENTS, 1, 0, 4 * TOOL_READ_NBYTES, 0, NULL);
    if (pipe->read.hEvent && pipe->ours != INVALID_HANDLE_VALUE)
        pipe->theirs = CreateFileA(name, GENERIC_WRITE | FILE_READ_ATTRIBUTES, 0, NULL,
                                   OPEN_EXISTING, 0, NULL);
    if (!pipe->theirs || pipe->theirs == INVALID_HANDLE_VALUE)
        return golden_win32_failed();
    tool_pipe_read(pipe);
    return true;
}

static void tool_handle_close(HANDLE handle) {
    if (handle && handle != INVALID_HANDLE_VALUE)
        CloseHandle(handle);
}

/* The system writes to the block until the read has been seen to end. */
static void tool_pipe_close(tool_pipe *pipe) {
    DWORD got = 0;
    if (pipe->reading) {
        CancelIoEx(pipe->ours, &pipe->read);
        GetOverlappedResult(pipe->ours, &pipe->read, &got, TRUE);
    }
    tool_handle_close(pipe->theirs);
    tool_handle_close(pipe->ours);
    tool_handle_close(pipe->read.hEvent);
}

/* ---- Watching ---- */

/* Ctrl-Break is the nearest thing to SIGTERM, and reaches only a group that shares our console.
 * False if the command cannot be asked. */
static bool tool_ask_to_end(HANDLE process) {
    DWORD sharers[2 * TOOL_LANES_MAX];
    const DWORD leader = GetProcessId(process);
    const DWORD count = GetConsoleProcessList(sharers, GOLDEN_COUNT(sharers));
    for (DWORD i = 0; i < count && count <= GOLDEN_COUNT(sharers); i++)
        if (sharers[i] == leader)
            return GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, leader);
    return false;
}

/* Returns when the command has ended or its grace has, and sets the kind if we cut it short. */
static bool tool_follow_process(HANDLE process, HANDLE halt, const tool_launch *launch,
                                tool_pipe *pipe, uint64_t start, tool_exit *exit) {
    const HANDLE watched[] = {process, pipe->read.hEvent, halt, tool_stop_event()};
    DWORD nwatched = launch->outlasts_stop ? 3 : 4;
    uint64_t deadline =
        launch->timeout_ms ? start + launch->timeout_ms * UINT64_C(1000) : UINT64_MAX;
    for (bool asked = false; WaitForSingleObject(process, 0) == WAIT_TIMEOUT;) {
        const uint64_t now = tool_now_microseconds();
        const bool stopped =
            !asked && WaitForMultipleObjects(nwatched - 2, watched + 2, FALSE, 0) != WAIT_TIMEOUT;
        if (stopped || now >= deadline) {
            if (!asked)
                exit->kind = stopped ? TOOL_PROCESS_STOPPED : TOOL_PROCESS_TIMED_OUT;
            if (asked || !tool_ask_to_end(process))
                break;
            asked = true;
            nwatched = 2;
            deadline = now + TOOL_GRACE_MICROSECONDS;
        }
        const DWORD wait_ms = (DWORD)GOLDEN_MIN((deadline - now) / 1000 + 1, INFINITE);
        if (WaitForMultipleObjects(nwatched, watched, FALSE, wait_ms) == WAIT_FAILED)
            return golden_win32_failed();
        tool_pipe_take(pipe, launch);
    }
    return true;
}

/* Until they are gone, the members of a job keep their files and folders from being removed. */
static void tool_job_empty(HANDLE job, HANDLE process) {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION members;
    TerminateJobObject(job, 1);
    WaitForSingleObject(process, TOOL_TERMINATION_MS);
    const ULONGLONG deadline = GetTickCount64() + TOOL_TERMINATION_MS;
    while (QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &members,
                                     sizeof members, NULL) &&
           members.ActiveProcesses > 0 && GetTickCount64() < deadline)
        Sleep(1);
}

/* A crash shows only in the exit status, which is then the code of its exception. */
static void tool_explain_exit(DWORD status, tool_exit *exit) {
    static const struct {
        DWORD status;
        const char *name;
    } crashes[] = {{0x80000003, " (breakpoint)"},
                   {0xc0000005, " (access violation)"},
                   {0xc000001d, " (illegal instruction)"},
                   {0xc0000094, " (division by zero)"},
                   {0xc00000fd, " (stack overflow)"},
                   {0xc0000135, " (a DLL is missing)"},
                   {0xc000013a, " (Ctrl-C)"},
                   {0xc0000374, " (heap corruption)"},
                   {0xc0000409, " (abort)"},
                   {0xe06d7363, " (uncaught in C++)"}};
    const char *name = status >> 16 == 0xc000 ? "" : NULL;
    for (size_t i = 0; i < GOLDEN_COUNT(crashes); i++)
        if (crashes[i].status == status)
            name = crashes[i].name;
    exit->kind = name ? TOOL_PROCESS_SIGNALLED : TOOL_PROCESS_EXITED;
    exit->code = (int)status;
    if (name)
        golden_error_set(&exit->reason, GOLDEN_E_SYSTEM, "died by exception 0x%lX%s", status, name);
}

/* A system that is short of something is our trouble. Any other fault is the command's. */
static golden_status tool_explain_no_start(const char *program, tool_exit *exit,
                                           golden_error *error) {
    const int number = errno;
    if (number == ENOMEM)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_SYSTEM, program, "start it");
    golden_os_error(&exit->reason, GOLDEN_E_SYSTEM, program, "start it");
    golden_error_set(&exit->reason, GOLDEN_E_SYSTEM, "%s%s", exit->reason.message,
                     number == ENOEXEC  ? "; put its interpreter before a script"
                     : number != ENOENT ? ""
                     : golden_base_name(program) != program
                         ? "; paths start at the manifest's folder"
                         : "; it is not in PATH");
    return GOLDEN_OK;
}

static golden_status tool_run_in_job(unsigned lane, const tool_launch *launch, HANDLE job,
                                     tool_pipe *pipe, const HANDLE streams[3], tool_exit *exit,
                                     golden_error *error) {
    const uint64_t start = tool_now_microseconds();
    HANDLE process = NULL;
    DWORD how = 0;
    if (!tool_spawn(launch, job, streams, &process))
        return tool_explain_no_start(launch->arguments[0], exit, error);
    golden_status status = GOLDEN_OK;
    if (!tool_follow_process(process, tool_halts[lane], launch, pipe, start, exit) ||
        !(GetExitCodeProcess(process, &how) || golden_win32_failed()))
        status = GOLDEN_FAIL_OS(error, GOLDEN_E_SYSTEM, launch->arguments[0], "wait for it");
    else if (exit->kind == TOOL_PROCESS_UNSTARTED)
        tool_explain_exit(how, exit);
    tool_job_empty(job, process);
    CloseHandle(process);
    for (int i = 0; i < TOOL_DRAIN_NREADS && tool_pipe_take(pipe, launch); i++)
        continue;
    exit->microseconds = tool_now_microseconds() - start;
    return status;
}

golden_status tool_process_run(unsigned lane, const tool_launch *launch, tool_exit *exit,
                               golden_error *error) {
    const bool cleans_up = launch->outlasts_stop && launch->timeout_ms > 0;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation = {.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION}};
    tool_pipe pipe = {0};
    golden_file input;
    int file = TOOL_NO_STREAM;
    *exit = (tool_exit){.kind = TOOL_PROCESS_UNSTARTED};
    golden_status status =
        golden_file_open(&input, launch->stdin_path ? launch->stdin_path : "/dev/null", error);
    HANDLE job = CreateJobObjectW(NULL, NULL);
    const bool limited = (job && SetInformationJobObject(job, JobObjectExtendedLimitInformation,
                                                         &limits, sizeof limits)) ||
                         golden_win32_failed();
    if (status == GOLDEN_OK && !(limited && tool_pipe_open(&pipe)))
        status = GOLDEN_FAIL_OS(error, GOLDEN_E_SYSTEM, launch->arguments[0], "prepare for it");
    if (status == GOLDEN_OK && launch->stdout_path)
        status = tool_stream_open(launch->stdout_path, true, &file, error);
    if (cleans_up)
        tool_stop_hold(true);
    if (status == GOLDEN_OK) {
        const HANDLE streams[] = {golden_win32_handle(input.fd),
                                  launch->stdout_path ? golden_win32_handle(file) : pipe.theirs,
                                  pipe.theirs};
        status = tool_run_in_job(lane, launch, job, &pipe, streams, exit, error);
    }
    if (cleans_up)
        tool_stop_hold(false);
    const golden_status closed =
        tool_stream_close(&file, launch->stdout_path, status == GOLDEN_OK ? error : NULL);
    tool_pipe_close(&pipe);
    tool_handle_close(job);
    golden_file_close(&input);
    return status == GOLDEN_OK ? closed : status;
}

#endif
