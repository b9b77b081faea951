#pragma once
const int FACTOR = 3;
