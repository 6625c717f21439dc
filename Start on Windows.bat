@echo off
rem Double-click this to start Pay Cards.
title Pay Cards
cd /d "%~dp0"
if not exist scripts\run.py goto zipped

rem Any Python will do here: set-up picks a better one, or says which to get.
for %%P in (".venv\Scripts\python.exe" "py" "python") do (
  set PYTHON=%%P
  %%P -c "pass" >nul 2>nul
  if not errorlevel 1 goto start
)
echo Pay Cards needs Python, which is free.
echo Get "Windows installer (64-bit)" for Python 3.13 from https://www.python.org/downloads/windows/
echo Install it, then double-click this file again.
goto failed

:zipped
echo This is still inside the ZIP file. Right-click the ZIP file, choose Extract All, and start it from the new folder.
goto failed

:start
%PYTHON% scripts\run.py %*
if not errorlevel 1 exit /b 0

:failed
pause
exit /b 1
