// Every CUDA unit already sees what this header declares: it is in implicit/.
#pragma once
