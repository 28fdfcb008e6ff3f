// Debian's libc++abi for WebAssembly lacks this, which a thread_local object with a destructor needs. The one
// thread never ends, so there is nothing to remember. NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" int __cxa_thread_atexit(void (* /*destroy*/)(void*), void* /*object*/, void* /*library*/) {
  return 0;
}
