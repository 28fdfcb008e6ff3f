tenwide_benchmarks(tenwide_bench_store SOURCES store.cpp PRIVATE tenwide_store tenwide_test_support fmt::fmt)

tenwide_bench_test(Store [["rank_ms":.*"checkpoint_cpu_ms":]] store --games 2000 --players 200)
