/* Starting a command on Windows: finding its program, and spelling its command line and its
 * variables as CreateProcess takes them. */
#include "os/windows_shared.h"

#if GOLDEN_WINDOWS

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The most that CreateProcess takes, with the NUL. */
#define TOOL_COMMAND_LINE_MAX 32767

/* ---- Finding the program ---- */

/* Windows ignores the case of a variable's name. */
static const char *tool_own_variable(char *const *variables, const char *name) {
    const size_t length = strlen(name);
    for (; variables && *variables; variables++)
        if (_strnicmp(*variables, name, length) == 0 && (*variables)[length] == '=')
            return *variables + length + 1;
    return NULL;
}

static bool tool_program_ends_in(const char *path, const char *ending) {
    const char *dot = strrchr(golden_base_name(path), '.');
    return dot && _stricmp(dot, ending) == 0;
}

/* A manifest says "build/draw" on every system, so the endings of programs are tried too. A file
 * with no such ending, as the shell script beside npm.cmd, counts only if `anything` does. */
static bool tool_find_in(const char *folder, const char *entry, int length, const char *name,
                         bool anything, char found[GOLDEN_PATH_MAX]) {
    static const char *const endings[] = {".exe", ".com", ".bat", ".cmd", ""};
    const char *start = golden_is_absolute(length ? entry : name) || !folder ? "" : folder;
    for (size_t i = 0; i < GOLDEN_COUNT(endings); i++) {
        const char *added = tool_program_ends_in(name, endings[i]) ? "" : endings[i];
        golden_file_info info;
        if ((*endings[i] || anything) &&
            snprintf(found, GOLDEN_PATH_MAX, "%s%s%.*s%s%s%s", start, *start ? "/" : "", length,
                     entry, length ? "/" : "", name, added) < GOLDEN_PATH_MAX &&
            golden_system_look(found, true, &info) && info.kind == GOLDEN_FILE_REGULAR)
            return true;
    }
    return false;
}

/* Unlike cmd.exe, this does not look in the working folder first. */
bool tool_find_program(const char *name, char *const *variables, const char *folder,
                       char found[GOLDEN_PATH_MAX]) {
    if (golden_base_name(name) != name)
        return tool_find_in(folder, "", 0, name, true, found);
    const char *entry = tool_own_variable(variables, "PATH");
    for (entry = entry ? entry : golden_getenv("PATH"); entry && *entry;) {
        const bool quoted = *entry == '"';
        const size_t length = strcspn(entry += quoted, quoted ? "\"" : ";");
        if (length > 0 && tool_find_in(folder, entry, (int)length, name, false, found))
            return true;
        entry += length + (entry[length] != '\0');
    }
    return false;
}

/* ---- The command line ---- */

static char *tool_use_backslashes(char *path) {
    for (char *slash = path; (slash = strchr(slash, '/')) != NULL;)
        *slash = '\\';
    return path;
}

/* Only cmd.exe runs a batch file, and it would take the arguments for code unless they are quoted
 * in its own way. A line break it cannot take at all. Its commands, such as copy, take a slash for
 * the start of a switch, so a path from a drive, as {out} is, gets backslashes. */
static bool tool_put_command_line(golden_buffer *line, char *program, char *const *arguments,
                                  bool batch) {
    if (batch)
        golden_buffer_puts(line, "cmd.exe /d /v:off /s /c \"");
    golden_win32_put_word(line, tool_use_backslashes(program), batch);
    const bool to_cmd = batch || _stricmp(golden_base_name(program), "cmd.exe") == 0;
    for (char *const *word = arguments + 1; *word; word++) {
        golden_buffer_putc(line, ' ');
        char path[GOLDEN_PATH_MAX];
        const char *text = *word;
        if (to_cmd && *text && strncmp(text + 1, ":/", 2) == 0 &&
            snprintf(path, sizeof path, "%s", text) < GOLDEN_PATH_MAX)
            text = tool_use_backslashes(path);
        if (!*text || strpbrk(text, batch ? " \t\"%&|<>^(),;=" : " \t\r\n\"*?'{"))
            golden_win32_put_word(line, text, batch);
        else
            golden_buffer_puts(line, text);
    }
    if (batch)
        golden_buffer_putc(line, '"');
    const bool broken = batch && strpbrk(golden_buffer_text(line), "\r\n");
    if (line->failed || broken) {
        SetLastError(broken ? ERROR_BAD_ARGUMENTS : ERROR_OUTOFMEMORY);
        return golden_win32_failed();
    }
    return true;
}

/* ---- The variables ---- */

/* A name may start with '=', as those that hold each drive's working folder do. */
static int tool_variable_order(const void *a, const void *b) {
    const wchar_t *first = *(const wchar_t *const *)a, *second = *(const wchar_t *const *)b;
    return CompareStringOrdinal(first, 1 + (int)wcscspn(first + 1, L"="), second,
                                1 + (int)wcscspn(second + 1, L"="), TRUE) -
           CSTR_EQUAL;
}

/* Joins two blocks of variables, each ended by an empty one, into a new one. That is sorted, as
 * Windows requires, and of a name that comes twice it has the first. */
static wchar_t *tool_merge_blocks(const wchar_t *const blocks[2]) {
    size_t count = 0, length = 2;
    for (int i = 0; i < 2; i++)
        for (const wchar_t *at = blocks[i]; *at; at += wcslen(at) + 1, count++)
            length += wcslen(at) + 1;
    const wchar_t **sorted = golden_allocate(NULL, count, sizeof *sorted);
    wchar_t *merged = sorted ? golden_allocate_zeroed(NULL, length, sizeof *merged) : NULL;
    count = 0;
    for (int i = 0; merged && i < 2; i++) {
        for (const wchar_t *at = blocks[i]; *at; at += wcslen(at) + 1) {
            size_t known = 0;
            while (known < count && tool_variable_order(&at, &sorted[known]) != 0)
                known++;
            if (known == count)
                sorted[count++] = at;
        }
    }
    if (merged)
        qsort((void *)sorted, count, sizeof *sorted, tool_variable_order);
    for (size_t i = 0, at = 0; i < count; at += wcslen(sorted[i++]) + 1)
        wmemcpy(merged + at, sorted[i], wcslen(sorted[i]));
    golden_release(NULL, (void *)sorted);
    return merged;
}

/* Returns null if memory runs out. */
static wchar_t *tool_make_variables(char *const *variables) {
    golden_buffer text = {0};
    for (char *const *variable = variables; variable && *variable; variable++)
        golden_buffer_append(&text, *variable, strlen(*variable) + 1);
    /* These are where a program for Windows looks for $TMPDIR. */
    const char *temporary = tool_own_variable(variables, "TMPDIR");
    if (temporary)
        golden_buffer_printf(&text, "TMP=%s%cTEMP=%s%c", temporary, '\0', temporary, '\0');
    const int length = (int)text.nbytes + 1;
    wchar_t *ours = golden_allocate_zeroed(NULL, (size_t)length, sizeof *ours), *merged = NULL;
    wchar_t *inherited = GetEnvironmentStringsW();
    if (ours && inherited && !text.failed &&
        MultiByteToWideChar(CP_UTF8, 0, golden_buffer_text(&text), length, ours, length))
        merged = tool_merge_blocks((const wchar_t *[]){ours, inherited});
    if (inherited)
        FreeEnvironmentStringsW(inherited);
    golden_release(NULL, ours);
    golden_buffer_free(&text);
    return merged;
}

/* ---- Starting ---- */

typedef struct tool_wide_launch {
    golden_wide_path program, folder;
    wchar_t line[TOOL_COMMAND_LINE_MAX];
    wchar_t *variables;
} tool_wide_launch;

static bool tool_widen_launch(const tool_launch *launch, tool_wide_launch *wide) {
    const char *name = launch->arguments[0];
    char program[GOLDEN_PATH_MAX];
    if (!tool_find_program(name, launch->variables, launch->folder, program)) {
        errno = ENOENT;
        return false;
    }
    const bool batch =
        tool_program_ends_in(program, ".bat") || tool_program_ends_in(program, ".cmd");
    golden_buffer line = {0};
    const bool fine =
        golden_win32_path(program, &wide->program) &&
        golden_win32_narrow(wide->program.text, program, sizeof program) &&
        golden_win32_path(launch->folder ? launch->folder : ".", &wide->folder) &&
        tool_put_command_line(&line, program, launch->arguments, batch) &&
        golden_win32_widen(golden_buffer_text(&line), wide->line, TOOL_COMMAND_LINE_MAX);
    if (!fine && errno == ENAMETOOLONG)
        errno = E2BIG;
    golden_buffer_free(&line);
    if (batch)
        wcscpy(wide->program.text + GetSystemDirectoryW(wide->program.text, MAX_PATH),
               L"\\cmd.exe");
    return fine;
}

/* The process starts suspended, so that it cannot start another before it is in the job. Lanes
 * start commands at the same time, so each must name the handles that its own may inherit. */
static bool tool_create_process(tool_wide_launch *wide, HANDLE job, HANDLE streams[3],
                                HANDLE *process) {
    const DWORD flags = CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT |
                        EXTENDED_STARTUPINFO_PRESENT;
    uint64_t list[32];
    SIZE_T list_nbytes = sizeof list;
    STARTUPINFOEXW startup = {.StartupInfo = {.cb = sizeof startup,
                                              .dwFlags = STARTF_USESTDHANDLES,
                                              .hStdInput = streams[0],
                                              .hStdOutput = streams[1],
                                              .hStdError = streams[2]},
                              .lpAttributeList = (void *)list};
    PROCESS_INFORMATION started = {0};
    const size_t nstreams = streams[1] == streams[2] ? 2 : 3;
    for (size_t i = 0; i < nstreams; i++)
        SetHandleInformation(streams[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    if (!InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &list_nbytes))
        return golden_win32_failed();
    const bool running =
        (UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                   (void *)streams, nstreams * sizeof *streams, NULL, NULL) &&
         CreateProcessW(wide->program.text, wide->line, NULL, NULL, TRUE, flags, wide->variables,
                        wide->folder.text, &startup.StartupInfo, &started) &&
         AssignProcessToJobObject(job, started.hProcess) &&
         ResumeThread(started.hThread) != (DWORD)-1) ||
        golden_win32_failed();
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    if (started.hThread)
        CloseHandle(started.hThread);
    if (started.hProcess && !running) {
        TerminateProcess(started.hProcess, 1);
        CloseHandle(started.hProcess);
    }
    *process = running ? started.hProcess : NULL;
    return running;
}

bool tool_spawn(const tool_launch *launch, HANDLE job, const HANDLE streams[3], HANDLE *process) {
    tool_wide_launch *wide = golden_allocate(NULL, 1, sizeof *wide);
    wchar_t *variables = tool_make_variables(launch->variables);
    HANDLE inherited[] = {streams[0], streams[1], streams[2]};
    bool running = false;
    errno = ENOMEM;
    if (wide && variables && !GOLDEN_FAULT(SPAWN)) {
        wide->variables = variables;
        running =
            tool_widen_launch(launch, wide) && tool_create_process(wide, job, inherited, process);
    }
    const int number = errno;
    golden_release(NULL, variables);
    golden_release(NULL, wide);
    errno = number;
    return running;
}

#endif
