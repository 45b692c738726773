// A Windows program that adds two numbers, or goes wrong as its first argument says.
// Every act ends by itself within a minute.
#include <windows.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

static int deep(int n) {
    volatile char frame[100] = {};
    return n ? deep(n - 1) + frame[n % 100] : 0;
}

static PROCESS_INFORMATION start(std::wstring arguments, DWORD flags = 0) {
    wchar_t self[MAX_PATH];
    GetModuleFileNameW(nullptr, self, MAX_PATH);
    STARTUPINFOW startup = {sizeof startup};
    PROCESS_INFORMATION child;
    arguments = L"act " + arguments;
    if (!CreateProcessW(self, &arguments[0], 0, 0, TRUE, flags, 0, 0, &startup, &child)) exit(99);
    return child;
}

// Starts a command, and presses Ctrl-C once a program of its has made the file `started`.
static int interrupt(wchar_t* command) {
    FreeConsole();
    AllocConsole();
    SetConsoleCtrlHandler(nullptr, FALSE);
    STARTUPINFOW startup = {sizeof startup};
    PROCESS_INFORMATION child;
    if (!CreateProcessW(0, command, 0, 0, FALSE, 0, 0, 0, &startup, &child)) return 99;
    SetConsoleCtrlHandler(nullptr, TRUE);
    for (int i = 0; i < 600 && GetFileAttributesW(L"started") == INVALID_FILE_ATTRIBUTES; i++) Sleep(50);
    GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    WaitForSingleObject(child.hProcess, 30000);
    DWORD code;
    GetExitCodeProcess(child.hProcess, &code);
    return code;
}

// Ends the process as Windows would. Wine's own handling does not fit on a full stack.
static LONG WINAPI on_exception(EXCEPTION_POINTERS* exception) {
    DWORD code = exception->ExceptionRecord->ExceptionCode;
    if (code == EXCEPTION_STACK_OVERFLOW) TerminateProcess(GetCurrentProcess(), code);
    return EXCEPTION_CONTINUE_SEARCH;
}

int main() {
    AddVectoredExceptionHandler(1, on_exception);
    int count;
    wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
    std::wstring act = count > 1 ? words[1] : L"deep";
    if (act == L"interrupt") return interrupt(words[2]);
    if (act == L"interactor") {
        int sum = 0;
        puts("1 2"), fflush(stdout);
        bool is_right = scanf("%d", &sum) == 1 && sum == 3 && scanf("%d", &sum) == EOF;
        return is_right ? 0 : 1;
    }
    if (act == L"linger") {
        std::wstring mark = std::wstring(_wgetenv(L"HERE")) + L"\\started";
        fclose(_wfopen(mark.c_str(), L"w"));
        Sleep(60000);
    }
    if (act == L"hog") {
        volatile char* block = (char*)malloc(200 << 20);
        for (int i = 0; i < 200 << 20; i += 4096) block[i] = 1;
        Sleep(60000);
    }
    if (act == L"hog-in-child") WaitForSingleObject(start(L"hog").hProcess, 60000);
    if (act == L"leave-child") start(L"linger", DETACHED_PROCESS);
    if (act == L"spin")
        for (DWORD begun = GetTickCount(); GetTickCount() - begun < 60000;) {}
    if (act == L"flood")
        for (int i = 0; i < 1 << 20; i++) puts("0123456789");
    if (act == L"null") *(volatile int*)nullptr = 1;
    if (act == L"divide") return 7 / (volatile int&)(count -= 2);
    // As the Universal C Runtime's `abort` ends.
    if (act == L"abort") TerminateProcess(GetCurrentProcess(), 0xC0000409);
    if (act == L"exit") return -1;
    if (act == L"words" && (count != 5 || wcscmp(words[2], L"내 \"말\"") || wcscmp(words[3], L"a b\\") || *words[4]))
        return 1;

    DWORD written;
    if (act == L"write-nothing") WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), "", 0, &written, 0), Sleep(100);

    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    printf("%d\n", a + b + (act == L"wrong") + (act == L"deep" ? deep(500000) : 0));
}
