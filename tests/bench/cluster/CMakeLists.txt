tenwide_benchmarks(tenwide_bench_cluster SOURCES database.cpp distant_database.cpp nodes.cpp
  PRIVATE tenwide_bench_people tenwide_bench_server tenwide_client_session tenwide_private_postgres tenwide_raw_client
          tenwide_store fmt::fmt)

tenwide_bench_test(NodeCpu [=["cpu_vs_sqlite":[0-9].*"database_us_per_player_second":[0-9]]=]
  node-cpu --players 20 --seconds 1 --turns 1)
tenwide_bench_test(NodeRecords [=["most_ms":[0-9]]=] node-records --records 2)
# Round trips are counted, not timed, so their limit can be checked here.
tenwide_bench_test(NodeResults [=["round_trips_per_result":[01]\..*"deadlocks":0]=]
  node-results --players 50 --seconds 1 --turns 1)
tenwide_bench_test(NodeTop [=["top_ms":[0-9].*"rank_ms":[0-9]]=] node-top --games 200 --players 20 --mode marathon)
