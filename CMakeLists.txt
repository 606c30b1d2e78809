cmake_minimum_required(VERSION 3.21)
project(ddz LANGUAGES C)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(Cython MODULE REQUIRED)
include(UseCython)

option(DDZ_CHECKS "Build with bounds checks and assertions" OFF)
option(DDZ_SCALAR "Build plain loops in place of the vector instructions" OFF)
option(DDZ_TRAINING "Also build the modules that train the evaluator and the bot" OFF)
set(DDZ_UNOPTIMIZED "^$" CACHE STRING "A regular expression for modules to build at -O0, by their paths in src/ddz_core")

set(CORE "${PROJECT_SOURCE_DIR}/src/ddz_core")

# Directives are given here because a file's own don't reach code inlined from a .pxd.
set(DIRECTIVES "cdivision=True,wraparound=False,initializedcheck=False,auto_pickle=False")
if(NOT DDZ_CHECKS)
  string(APPEND DIRECTIVES ",boundscheck=False")
  add_compile_definitions(CYTHON_WITHOUT_ASSERTIONS)
endif()

if(DDZ_SCALAR)
  add_compile_definitions(DDZ_SCALAR)
endif()

# For any other target than x86-64 alone, the AVX2 modules are second plain builds.
include(CheckCSourceCompiles)
check_c_source_compiles([[
  #if !(defined(__x86_64__) || defined(_M_X64)) || defined(_M_ARM64EC)
  #error
  #endif
  int main(void) { return 0; }
]] IS_X86_64)
if(IS_X86_64 AND MSVC)  # clang-cl too
  set(AVX2_FLAGS /arch:AVX2)
elseif(IS_X86_64)
  set(AVX2_FLAGS -mavx2 -mbmi -mbmi2 -mpopcnt)
  if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # There GCC spills 32-byte vectors to a stack that it aligns only to 16. This needs binutils 2.38.
    list(APPEND AVX2_FLAGS -Wa,-muse-unaligned-vector-move)
  endif()
endif()

# A fused multiply-add rounds differently, and the bots must make the same moves on every CPU. MSVC doesn't fuse.
if(NOT MSVC)
  set(CORE_FLAGS -ffp-contract=off)
elseif(CMAKE_C_COMPILER_ID STREQUAL "Clang")
  set(CORE_FLAGS /clang:-ffp-contract=off)
else()
  set(CORE_FLAGS /utf-8)  # or it reads the sources in the system's code page
endif()

# pip builds in a new folder and a new environment each time, so `pip install .` would always compile everything. A plain
# wheel therefore keeps its object files in build/objects, under a hash of all that went into them, and the next wheel
# with the same hash only links them. A build in a folder that was used before is left to that folder's own timestamps.
if(SKBUILD_STATE STREQUAL "wheel" AND CMAKE_BUILD_TYPE STREQUAL "Release"
    AND NOT EXISTS "${CMAKE_BINARY_DIR}/CMakeCache.txt")
  file(TOUCH "${CMAKE_BINARY_DIR}/hashed")
  file(GLOB_RECURSE inputs "${CORE}/*.pyx" "${CORE}/*.px[di]" "${CORE}/*.h" "${PROJECT_SOURCE_DIR}/training/*.p[xy][dix]")
  list(APPEND inputs "${CMAKE_CURRENT_LIST_FILE}")
  foreach(input IN LISTS inputs)
    file(SHA256 "${input}" hash)
    string(APPEND fingerprint "${input} ${hash}\n")
  endforeach()

  get_cmake_property(settings VARIABLES)
  string(JOIN "|" wanted
    "DDZ_.*" CYTHON_VERSION CYTHON_ARGS "Python_(VERSION|SOABI|INCLUDE_DIRS)"
    "CMAKE_C_(COMPILER|COMPILER_ARG1|COMPILER_VERSION|COMPILER_TARGET|FLAGS.*|STANDARD|VISIBILITY_PRESET)"
    "CMAKE_(SYSTEM_NAME|SYSTEM_PROCESSOR|SYSROOT|TOOLCHAIN_FILE|GENERATOR_.*|OSX_.*|MSVC_.*|INTERPROCEDURAL_.*)")
  list(FILTER settings INCLUDE REGEX "^(${wanted})$")
  foreach(setting IN LISTS settings)
    string(APPEND fingerprint "${setting} ${${setting}}\n")
  endforeach()

  string(SHA1 hash "${fingerprint}")
  set(KEPT_BUILDS "${PROJECT_SOURCE_DIR}/build/objects/${Python_SOABI}")
  set(KEPT_OBJECTS "${KEPT_BUILDS}/${hash}")

  # This runs after the build. An input that changed meanwhile makes the hash false, and then nothing is kept. Nor is
  # it if the folder can't be written.
  install(CODE "
    set(inputs [[${inputs}]])
    set(hashed [[${CMAKE_BINARY_DIR}/hashed]])
    set(kept [[${KEPT_OBJECTS}]])
    set(kept_builds [[${KEPT_BUILDS}]])")
  install(CODE [[
    set(is_unchanged TRUE)
    foreach(input IN LISTS inputs)
      if("${input}" IS_NEWER_THAN "${hashed}")
        set(is_unchanged FALSE)
      endif()
    endforeach()
    if(is_unchanged AND NOT EXISTS "${kept}")
      execute_process(COMMAND "${CMAKE_COMMAND}" -E rm -rf "${kept_builds}" ERROR_QUIET)
      execute_process(COMMAND "${CMAKE_COMMAND}" -E make_directory "${kept}" ERROR_QUIET)
    endif()

    function(keep_object object name)
      if(is_unchanged)
        string(RANDOM partial)
        file(COPY_FILE "${object}" "${kept}/${partial}" RESULT failure)
        if(NOT failure)
          file(RENAME "${kept}/${partial}" "${kept}/${name}" RESULT failure)
        endif()
      endif()
    endfunction()]])
endif()

# Builds the extension of one .pyx file, and installs it in that folder of the wheel. The target is named after the
# file's stem, so no two modules may share one. Any further arguments are flags for the compiler.
function(add_module file folder)
  cmake_path(GET file STEM name)
  set(object "${name}${CMAKE_C_OUTPUT_EXTENSION}")
  if(KEPT_OBJECTS AND EXISTS "${KEPT_OBJECTS}/${object}")
    set(source "${CMAKE_BINARY_DIR}/${object}")
    file(COPY_FILE "${KEPT_OBJECTS}/${object}" "${source}")
  else()
    cython_transpile("${file}" LANGUAGE C OUTPUT_VARIABLE source
      CYTHON_ARGS -3 -I "${PROJECT_SOURCE_DIR}/src" -X "${DIRECTIVES}")
    if(KEPT_OBJECTS)
      install(CODE "keep_object([[$<TARGET_OBJECTS:${name}>]] ${object})")
    endif()
  endif()
  python_add_library(${name} MODULE "${source}" WITH_SOABI)
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE C)
  target_include_directories(${name} PRIVATE "${CORE}")
  target_compile_options(${name} PRIVATE ${ARGN})
  if(name MATCHES "_avx2$")
    target_compile_options(${name} PRIVATE ${AVX2_FLAGS})
  endif()
  install(TARGETS ${name} DESTINATION ${folder})
endfunction()

file(GLOB_RECURSE modules RELATIVE "${CORE}" CONFIGURE_DEPENDS "${CORE}/*.pyx")
foreach(module IN LISTS modules)
  cmake_path(GET module PARENT_PATH layer)
  set(flags ${CORE_FLAGS})
  if(module MATCHES "${DDZ_UNOPTIMIZED}")
    list(APPEND flags -O0)
  endif()
  add_module("${CORE}/${module}" "ddz_core/${layer}" ${flags})
endforeach()

if(DDZ_TRAINING)
  foreach(name selfplay bot_selfplay belief_loss embedding)
    add_module("${PROJECT_SOURCE_DIR}/training/${name}.pyx" ddz_training)
    target_compile_options(${name} PRIVATE ${AVX2_FLAGS} -mfma -ffast-math
      $<$<C_COMPILER_ID:GNU>:-fno-loop-unroll-and-jam>)  # which takes the sums of rows out of the registers
  endforeach()
endif()

# Compiles the translations. An editable install reads them from the source tree.
if(SKBUILD_STATE STREQUAL "editable")
  set(CATALOGUES "${PROJECT_SOURCE_DIR}/python/ddz/_i18n/catalogues")
else()
  set(CATALOGUES "${PROJECT_BINARY_DIR}/catalogues")
  install(DIRECTORY "${CATALOGUES}" DESTINATION ddz/_i18n)
endif()
add_custom_target(catalogues ALL
  COMMAND "${Python_EXECUTABLE}" "${PROJECT_SOURCE_DIR}/tools/compile_catalogues.py" "${CATALOGUES}" VERBATIM)
