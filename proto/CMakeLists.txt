set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
set(schemas board.proto ruleset.proto protocol.proto replay.proto journal.proto)
list(TRANSFORM schemas PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ OUTPUT_VARIABLE inputs)
list(TRANSFORM schemas REPLACE "(.+)\\.proto" "${generated}/proto/\\1.pb.cc" OUTPUT_VARIABLE sources)
list(TRANSFORM schemas REPLACE "(.+)\\.proto" "${generated}/proto/\\1.pb.h" OUTPUT_VARIABLE headers)
add_custom_command(OUTPUT ${sources} ${headers}
  COMMAND protobuf::protoc --proto_path=${PROJECT_SOURCE_DIR} --cpp_out=${generated} ${inputs}
  DEPENDS ${inputs} VERBATIM)

add_library(tenwide_proto STATIC ${sources} ${headers})
set_target_properties(tenwide_proto PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(tenwide_proto SYSTEM PUBLIC ${generated})
target_link_libraries(tenwide_proto PUBLIC protobuf::libprotobuf-lite)
