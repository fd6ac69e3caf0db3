// Eigen multiplies and factors dense matrices, and solves a sparse system by conjugate gradients.
#include "../inputs.h"

#include <Eigen/IterativeLinearSolvers>
#include <Eigen/LU>
#include <vector>

static double solve_dense(int size)
{
    Eigen::MatrixXd a(size, size);
    for (int i = 0; i < a.size(); i++)
        a(i) = random_below(1000) / 500.0 - 1;
    const Eigen::MatrixXd square = a * a;
    const Eigen::VectorXd ones = Eigen::VectorXd::Ones(size);
    const Eigen::VectorXd x = square.partialPivLu().solve(ones);
    return x.norm();
}

static double solve_heat(int side)
{
    const int cells = side * side;
    std::vector<Eigen::Triplet<double>> terms;
    for (int cell = 0; cell < cells; cell++) {
        terms.emplace_back(cell, cell, 4 + random_below(100) / 1000.0);
        for (const int neighbour : {cell - side, cell - 1, cell + 1, cell + side})
            if (neighbour >= 0 && neighbour < cells)
                terms.emplace_back(cell, neighbour, -1);
    }
    Eigen::SparseMatrix<double> a(cells, cells);
    a.setFromTriplets(terms.begin(), terms.end());
    Eigen::ConjugateGradient<Eigen::SparseMatrix<double>> solver(a);
    const Eigen::VectorXd x = solver.setTolerance(1e-8).solve(Eigen::VectorXd::Ones(cells));
    return x.norm();
}

int main(int argc, char **argv)
{
    double total = 0;
    for (int rounds = amount_of_work(argc, argv); rounds > 0; rounds--)
        total += solve_dense(128) + solve_heat(40);
    printf("%.4g\n", total);
}
