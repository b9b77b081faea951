#pragma once
const int FACTOR = 2;
