set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

# tenwide_schemas(TARGET FILES...)
function(tenwide_schemas target)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ OUTPUT_VARIABLE inputs)
  list(TRANSFORM ARGN REPLACE "(.+)\\.proto" "${generated}/proto/\\1.pb.cc" OUTPUT_VARIABLE sources)
  list(TRANSFORM ARGN REPLACE "(.+)\\.proto" "${generated}/proto/\\1.pb.h" OUTPUT_VARIABLE headers)
  add_custom_command(OUTPUT ${sources} ${headers}
    COMMAND protobuf::protoc --proto_path=${PROJECT_SOURCE_DIR} --cpp_out=${generated} ${inputs}
    DEPENDS ${inputs} VERBATIM)
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${sources} ${headers})
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(${target} SYSTEM PUBLIC ${generated})
  target_link_libraries(${target} PUBLIC protobuf::libprotobuf-lite)
endfunction()

tenwide_schemas(tenwide_proto board.proto ruleset.proto protocol.proto replay.proto journal.proto)
tenwide_schemas(tenwide_cluster_proto cluster.proto)
target_link_libraries(tenwide_cluster_proto PUBLIC tenwide_proto)
