// Prints, as a truth (see truth.go), what Kotlin's compiler says of the files named on standard input.
// Usage: java -cp 'LIB/*' KotlinUses.java ROOT LIB, where LIB has the compiler's jars
import com.google.gson.Gson;
import com.intellij.openapi.util.Disposer;
import com.intellij.psi.PsiElement;
import com.intellij.psi.util.PsiTreeUtil;
import java.io.File;
import java.nio.file.*;
import java.util.*;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.cli.jvm.config.JvmContentRootsKt;
import org.jetbrains.kotlin.config.*;
import org.jetbrains.kotlin.descriptors.*;
import org.jetbrains.kotlin.psi.*;
import org.jetbrains.kotlin.resolve.*;
import org.jetbrains.kotlin.resolve.calls.model.VariableAsFunctionResolvedCall;
import org.jetbrains.kotlin.resolve.calls.util.CallUtilKt;
import org.jetbrains.kotlin.types.error.ErrorUtils;

class KotlinUses {
  record Place(String Path, int Line) {}
  record Definition(String Path, int Line, String Name, String Group, Set<Place> Uses) {}

  static final Map<PsiElement, String> paths = new HashMap<>();

  static Place place(PsiElement element) {
    var file = element.getContainingFile();
    return new Place(paths.get(file), 1 + (int) file.getText().chars().limit(element.getTextOffset()).filter(c -> c == '\n').count());
  }

  static String group(KtNamedDeclaration d) {
    if (d.getName() == null || d.getNameIdentifier() == null || KtPsiUtil.isLocal(d) && !(d instanceof KtParameter)) return null;
    if (d instanceof KtNamedFunction f) return f.isTopLevel() ? "functions" : "methods";
    if (d instanceof KtEnumEntry || d instanceof KtProperty || d instanceof KtParameter p && p.hasValOrVar()) return "fields";
    return d instanceof KtClassOrObject || d instanceof KtTypeAlias ? "types" : null;
  }

  public static void main(String[] args) throws Exception {
    var settings = new CompilerConfiguration();
    settings.put(CommonConfigurationKeys.MODULE_NAME, "main");
    settings.put(CommonConfigurationKeys.MESSAGE_COLLECTOR_KEY, MessageCollector.Companion.getNONE());
    settings.put(JVMConfigurationKeys.JDK_HOME, new File(System.getProperty("java.home")));
    JvmContentRootsKt.addJvmClasspathRoots(settings, List.of(new File(args[1]).listFiles((dir, name) -> name.matches("kotlin-(stdlib|reflect).*"))));
    var environment = KotlinCoreEnvironment.createForProduction(Disposer.newDisposable(), settings, EnvironmentConfigFiles.JVM_CONFIG_FILES);
    var files = new ArrayList<KtFile>();
    for (var path : new String(System.in.readAllBytes()).split("\0")) {
      var text = Files.readString(Path.of(args[0], path)).replace("\r\n", "\n");
      files.add(new KtPsiFactory(environment.getProject(), false).createPhysicalFile(path.replace('/', '_'), text));
      paths.put(files.get(files.size() - 1), path);
    }
    var bound = TopDownAnalyzerFacadeForJVM.analyzeFilesWithJavaIntegration(
      environment.getProject(), files, new NoScopeRecordCliBindingTrace(environment.getProject()), settings, environment::createPackagePartProvider).getBindingContext();

    var definitions = new LinkedHashMap<PsiElement, Definition>();
    var unsure = new HashMap<String, List<Place>>();
    for (var file : files) {
      for (var d : PsiTreeUtil.findChildrenOfType(file, KtNamedDeclaration.class)) {
        if (d.getName() != null) unsure.computeIfAbsent(d.getName(), key -> new ArrayList<>()).add(place(d)); // an override is no use
        if (group(d) != null) definitions.put(d, new Definition(paths.get(file), place(d).Line, d.getName(), group(d), new LinkedHashSet<>()));
      }
    }
    for (var file : files) {
      for (var name : PsiTreeUtil.findChildrenOfType(file, KtSimpleNameExpression.class)) {
        if (name instanceof KtEnumEntrySuperclassReferenceExpression) continue; // it is not written
        var target = bound.get(BindingContext.REFERENCE_TARGET, name);
        var call = CallUtilKt.getResolvedCall(name, bound);
        if (call instanceof VariableAsFunctionResolvedCall invoked) target = invoked.getVariableCall().getResultingDescriptor();
        if (target instanceof ClassDescriptor c && c.isCompanionObject() && !c.getName().asString().equals(name.getReferencedName())) target = c.getContainingDeclaration();
        if (target instanceof ConstructorDescriptor c) target = c.getContainingDeclaration();
        if (target instanceof ImportedFromObjectCallableDescriptor<?> imported) target = imported.getCallableFromObject();
        if (target instanceof org.jetbrains.kotlin.resolve.calls.util.FakeCallableDescriptorForObject object) target = object.getReferencedDescriptor();
        // A call that failed, for want of a dependency, may have been given the wrong overload.
        var isFailed = target == null || ErrorUtils.isError(target) || call != null && !call.getStatus().isSuccess();
        var isImport = PsiTreeUtil.getParentOfType(name, KtImportDirective.class) != null;
        var declarations = isFailed || isImport ? List.<DeclarationDescriptor>of() : DescriptorToSourceUtils.getEffectiveReferencedDescriptors(target);
        var definition = declarations.size() == 1 ? definitions.get(DescriptorToSourceUtils.getSourceFromDescriptor(declarations.iterator().next())) : null;
        // A constructor's parameter is its property too, but only in part; an alias is another name.
        var isBorderline = definition != null && (target instanceof ValueParameterDescriptor || !definition.Name.equals(name.getReferencedName()));
        if (declarations.size() != 1 || isBorderline) {
          unsure.computeIfAbsent(definition != null ? definition.Name : name.getReferencedName(), key -> new ArrayList<>()).add(place(name));
        } else if (definition != null) {
          definition.Uses.add(place(name));
        }
      }
    }
    System.out.print(new Gson().toJson(Map.of("Definitions", definitions.values(), "Files", paths.values(), "Unsure", unsure)));
    System.exit(0);
  }
}
