<#import "/parts/html.ftlh" as layout>
<@layout.page title=subject greet=false>
<p><#list text?string?split("\\R", "r") as line>${line}<#sep><br>
</#list></p>
</@layout.page>
