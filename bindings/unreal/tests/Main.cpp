#include "Modules/ModuleManager.h"
#include "Scene.h"

int main()
{
    const auto Module = LoadStandInModule();
    Module->StartupModule();
    TestMaps();
    TestQueries();
    TestAgents();
    TestLifetimes();
    TestManual();
    Module->ShutdownModule();
}
