<#
.SYNOPSIS
Installs Clearcopy from a wheel or its source, or upgrades it. Most people want Clearcopy-Setup.exe instead.
.PARAMETER Source
A wheel, a folder or a git URL. Without one: the wheel that lies beside this script, or else the checkout that it is in.
.EXAMPLE
powershell -ExecutionPolicy Bypass -File install.ps1
#>
param([string]$Source)

# Written for Windows PowerShell 5.1, which every Windows has, and in ASCII, which is how that reads a script.
$ErrorActionPreference = 'Stop'
# The compiled libraries have no build for Windows on ARM, which runs this one too.
$WantedPython = 'cpython-3.11-windows-x86_64-none'
$UvInstaller = 'https://astral.sh/uv/install.ps1'

$Program = Join-Path $env:LOCALAPPDATA 'clearcopy\program'
$Receipt = Join-Path $Program 'clearcopy-receipt.txt'
$Python = Join-Path $Program 'venv\Scripts\python.exe'
$Command = Join-Path $Program 'venv\Scripts\clearcopy.exe'

function Test-Program([string]$Name) {
    try {
        & $Name --version 2>&1 | Out-Null
        $LASTEXITCODE -eq 0
    } catch {
        $false
    }
}

function Assert-System {
    if (-not [Environment]::Is64BitOperatingSystem) { throw 'It needs a 64-bit Windows.' }
    if (-not (Test-Path -LiteralPath (Join-Path $env:SystemRoot 'System32\msvcp140_1.dll'))) {
        throw "It needs Microsoft's Visual C++ runtime. Install that, or use Clearcopy-Setup.exe, which includes it."
    }
}

function Assert-Node {
    if (-not (Test-Program npm)) {
        throw 'Building from source needs Node.js 20 or later, with npm. Install it, or give a wheel.'
    }
}

function Get-DefaultSource {
    $wheels = @(Get-ChildItem -LiteralPath $PSScriptRoot -Filter 'clearcopy-*.whl')
    if ($wheels.Count -gt 1) { throw "There are several wheels in $PSScriptRoot. Name the one to install." }
    if ($wheels) { $wheels[0].FullName } else { Split-Path -Parent $PSScriptRoot }
}

# To be read in the current folder. Never a bare name: that may be a stranger's package on PyPI.
function Get-Requirement([string]$From) {
    if ($From -like '*://*.whl') { return "clearcopy @ $From" }
    if ($From -like '*://*') {
        if (-not (Test-Program git)) { throw 'A git URL needs git. Install it, or give a wheel.' }
        Assert-Node
        return "clearcopy @ git+$($From -replace '^git\+')"
    }
    if ($From -like '*.whl') {
        if (-not (Test-Path -LiteralPath $From)) { throw "$From does not exist." }
        $wheel = Get-Item -LiteralPath $From
        Set-Location -LiteralPath $wheel.DirectoryName
        return "./$($wheel.Name)"
    }
    if (-not (Test-Path -LiteralPath (Join-Path $From 'host\clearcopy'))) {
        throw "$From is not Clearcopy's wheel, folder or git URL."
    }
    Assert-Node
    Set-Location -LiteralPath $From
    '.'
}

# uv finds a Python or fetches one. If it is missing itself, a copy goes into the program's folder.
function Find-Uv {
    $own = Join-Path $Program 'uv\uv.exe'
    foreach ($uv in 'uv', $own) {
        if (Test-Program $uv) { return $uv }
    }
    Write-Host 'Getting uv, which sets Python up...'
    $env:UV_UNMANAGED_INSTALL = Split-Path -Parent $own
    try {
        & ([scriptblock]::Create((Invoke-RestMethod $UvInstaller))) 6>$null | Out-Null
    } catch {
        throw "uv could not be downloaded ($_). Check the connection, or install uv, and try again."
    }
    $own
}

function Install-Program([string]$Uv, [string]$Requirement) {
    $env:UV_PYTHON_INSTALL_DIR = Join-Path $Program 'pythons'
    if (-not $env:UV_COMPILE_BYTECODE) { $env:UV_COMPILE_BYTECODE = '1' }
    if (-not $env:UV_CACHE_DIR) { $env:UV_CACHE_DIR = Join-Path $Program 'cache\uv' }
    if (-not $env:npm_config_cache) { $env:npm_config_cache = Join-Path $Program 'cache\npm' }
    if (-not (Test-Program $Python)) {
        & $Uv venv --quiet --no-project --clear --python $WantedPython (Join-Path $Program 'venv')
        if ($LASTEXITCODE) { throw 'No Python could be set up: the reason is above.' }
    }
    $pins = Get-Pins $Uv $Requirement
    $building = if ($Requirement -like '*.whl') { @() } else { @('--no-binary=clearcopy') }
    foreach ($anew in @('--reinstall-package', 'clearcopy'), @('--reinstall', '--no-cache')) {
        $pins | & $Uv pip install --quiet --python $Python --constraints=- --only-binary=:all: $building $anew $Requirement
        if ($LASTEXITCODE) { throw 'The reason is above. If a file is in use, close your browsers and try again.' }
        & $Python -P -m clearcopy.worker.self_test
        if (-not $LASTEXITCODE) { return }
    }
    throw 'The reason is above.'
}

# Clearcopy's package names the versions of the libraries that it was tested with.
function Get-Pins([string]$Uv, [string]$Requirement) {
    $new = Join-Path $Program 'new'
    try {
        & $Uv pip install --quiet --python $Python --no-deps --refresh --target $new $Requirement
        if ($LASTEXITCODE) { throw 'The reason is above.' }
        $package = Get-ChildItem -LiteralPath $new -Filter '*.dist-info'
        Get-Content -LiteralPath (Join-Path $package.FullName 'extra_metadata\requirements.lock')
    } finally {
        if (Test-Path -LiteralPath $new) { Remove-Item -LiteralPath $new -Recurse -Force }
    }
}

# That folder is on every user's PATH already.
function Add-Command {
    $folder = Join-Path $env:LOCALAPPDATA 'Microsoft\WindowsApps'
    $copy = Join-Path $folder 'clearcopy.exe'
    [IO.File]::WriteAllLines($Receipt, [string[]]('1', $copy))
    [IO.Directory]::CreateDirectory($folder) | Out-Null
    [IO.File]::Copy($Command, $copy, $true)
}

$variables = 'UV_UNMANAGED_INSTALL', 'UV_PYTHON_INSTALL_DIR', 'UV_COMPILE_BYTECODE', 'UV_CACHE_DIR', 'npm_config_cache'
$before = @{}
foreach ($name in $variables) { $before[$name] = [Environment]::GetEnvironmentVariable($name) }
Push-Location
try {
    Assert-System
    if (-not $Source) { $Source = Get-DefaultSource }
    $requirement = Get-Requirement $Source
    $uv = Find-Uv
    Write-Host "Installing Clearcopy into $Program ..."
    Install-Program $uv $requirement
    Add-Command
} catch {
    [Console]::Error.WriteLine("Clearcopy was not installed. $_")
    # A first installation that fails leaves nothing behind.
    if ((Test-Path -LiteralPath $Program) -and -not (Test-Path -LiteralPath $Receipt)) {
        Remove-Item -LiteralPath $Program -Recurse -Force
    }
    exit 1
} finally {
    # Run from a prompt, a script shares its folder and its variables with it.
    Pop-Location
    foreach ($name in $variables) { Set-Item "env:$name" $before[$name] }
}
& $Command install
exit $LASTEXITCODE
