@echo off
rem Starts Rowcall on Windows.
setlocal
set "ROWCALL_JAVA=java"
if defined JAVA_HOME set "ROWCALL_JAVA=%JAVA_HOME%\bin\java.exe"
"%ROWCALL_JAVA%" -XX:+UseSerialGC -Xmn48m -Xms128m -XX:-UsePerfData --add-opens=java.base/java.nio=ALL-UNNAMED %ROWCALL_JAVA_OPTIONS% -cp "%~dp0..\lib\*" dev.rowcall.internal.cli.Main %*
exit /b %ERRORLEVEL%
