# cmake -Dcommand=LIST -Dstatus=NUMBER -Dpattern=REGEX -P check.cmake
# Checks both a command's exit status and its output. Given a pattern, CTest itself ignores the status.
execute_process(COMMAND ${command} RESULT_VARIABLE result OUTPUT_VARIABLE output ERROR_VARIABLE output
  ECHO_OUTPUT_VARIABLE ECHO_ERROR_VARIABLE)
if(NOT result STREQUAL status)
  message(FATAL_ERROR "The exit status is ${result}, not ${status}.")
elseif(NOT output MATCHES "${pattern}")
  message(FATAL_ERROR "The output does not match ${pattern}")
elseif(output MATCHES "Sanitizer|runtime error")
  message(FATAL_ERROR "A sanitizer reported a fault.")
endif()
