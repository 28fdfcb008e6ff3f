tenwide_benchmarks(tenwide_bench_frame SOURCES frame.cpp PRIVATE tenwide_desktop_services)
target_compile_definitions(tenwide-bench PRIVATE TENWIDE_WINDOW)

tenwide_bench_test(FrameCost [["room_of_100_ms":[0-9]+\.[0-9]+]] frame --frames 3)
